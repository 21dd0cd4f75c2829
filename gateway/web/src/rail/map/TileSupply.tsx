import { catalogue } from "../../i18n/catalogue";
import { byId, coloursOf, useTable } from "../table";
import { TilePicture } from "./FaceDrawing";
import "./map.css";

const t = catalogue({
  yellow: ["Yellow tiles", "Peças amarelas"],
  green: ["Green tiles", "Peças verdes"],
  brown: ["Brown tiles", "Peças castanhas"],
  gray: ["Grey tiles", "Peças cinzentas"],
  from: ["from phase {phase}", "a partir da fase {phase}"],
  tile: ["Tile {tile}", "Peça {tile}"],
  left: ["{left} of {copies} left", "{left} de {copies}"],
  upgrade: ["upgrade {cost}", "melhoria {cost}"],
  none: ["none left", "esgotada"],
});

export function TileSupply() {
  const { printed, view, money } = useTable();
  const open = byId(printed.phases, view.phase)?.colours;
  return (
    <div class="stack padded">
      {coloursOf(printed).map((colour) => (
        <section key={colour} class="panel stack">
          <div class="row">
            <h2>{t(colour)}</h2>
            {!open?.includes(colour) && (
              <span class="badge">
                {t("from", {
                  phase: printed.phases.find((phase) => phase.colours.includes(colour))?.id ?? "",
                })}
              </span>
            )}
          </div>
          <ul class="map-supply">
            {printed.tiles
              .filter((tile) => tile.face.colour === colour)
              .map(({ id, face, copies }) => {
                const left = view.supply.find((each) => each.tile === id)?.left ?? 0;
                return (
                  <li key={id} class={left ? undefined : "map-spent"}>
                    <TilePicture face={face} size={76} pointy={printed.pointy} />
                    <b>{t("tile", { tile: id })}</b>
                    <span class="faint">{left ? t("left", { left, copies }) : t("none")}</span>
                    {face.terrain_cost > 0 && (
                      <small class="faint">{t("upgrade", { cost: money(face.terrain_cost) })}</small>
                    )}
                  </li>
                );
              })}
          </ul>
        </section>
      ))}
    </div>
  );
}
