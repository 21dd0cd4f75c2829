import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { money } from "../i18n/formats";
import { charterOf, type Hex, hexOf, layoutOf, type Printed } from "../rail/map/board";
import { CorporationToken } from "../rail/map/CorporationToken";
import { centreOf, translateTo } from "../rail/map/geometry";
import { RailMap } from "../rail/map/RailMap";
import { byTrain, RunList } from "../rail/map/RunList";
import { Badge } from "../rail/map/Targets";
import { Button } from "../ui/Button";
import { useLoad } from "../ui/hooks";
import { Failure, Notice } from "../ui/Notice";
import { boardFor, nextRotation, withTile } from "./edits";
import { HexEditor } from "./HexEditor";
import { linkTo } from "./link";
import { RunSettings } from "./RunSettings";
import { emptyPosition } from "./readLink";
import { ShareDialog } from "./ShareDialog";
import { usePosition } from "./usePosition";
import "./finder.css";

const t = catalogue({
  best: ["Best run: {revenue}", "Melhor: {revenue}"],
  unproven: [
    "The search ran out of time. No run earns more than {most}.",
    "A procura esgotou o tempo. Nenhum percurso rende mais de {most}.",
  ],
  undo: ["Undo", "Desfazer"],
  share: ["Share", "Partilhar"],
  clear: ["Clear the board", "Limpar o tabuleiro"],
  editor: ["The position", "A posição"],
  how: [
    "Pick a hex on the map to lay a tile or place a station, as on your table.",
    "Escolha um hexágono no mapa para colocar uma peça ou uma estação, como na sua mesa.",
  ],
  homeless: ["{corporation} has no station on the map.", "A {corporation} não tem estações no mapa."],
  badLink: ["This link cannot be opened. {why}", "Não é possível abrir esta ligação. {why}"],
});

const editable = (hex: Hex) => hex.lays.length > 0 || hex.face.stops.some((stop) => stop.slots);

interface Props {
  printed: Printed;
  /** The control that chooses another title. */
  titleChoice: ComponentChildren;
}

export function Finder({ printed, titleChoice }: Props) {
  const { position, linkError, change, undo } = usePosition(printed);
  const [picked, setPicked] = useState<string>();
  const [sharing, setSharing] = useState(false);
  // The hexes first brought into view. Neighbours count, since a run often ends on a printed hex beside the
  // last tile.
  const [built] = useState(() =>
    Object.keys(position.tiles).flatMap((id) => [id, ...(hexOf(printed, id)?.neighbours ?? [])]),
  );
  const link = linkTo(position);
  const run = useLoad((signal) => unwrap(api.POST("/v1/routes", { body: position, signal })), [link]);

  const { corporation, trains, tiles, tokens } = position;
  const [board, hex] = [boardFor(position), hexOf(printed, picked)];
  const charter = charterOf(printed, corporation);
  const routes = byTrain(trains, run.data?.routes ?? []);
  const cities = hex ? layoutOf(printed, hex, tiles[hex.id]).stops.filter((stop) => stop.slots) : [];

  function pick(each: Hex) {
    const laid = tiles[each.id];
    const next = each === hex && laid && nextRotation(printed, each, laid);
    if (next) change(withTile(printed, position, each, next));
    setPicked(each.id);
  }
  const targets = printed.hexes
    .filter(editable)
    .map((each) => ({ hex: each.id, quiet: true, chosen: each === hex, onPick: () => pick(each) }));

  return (
    <div class="finder" aria-busy={!run.data && !run.error}>
      <div class="finder-total">
        <CorporationToken charter={charter} size={34} />
        <b role="status">
          {t("best", { revenue: run.data ? money(run.data.revenue, printed.currency) : "…" })}
        </b>
        <Button disabled={!undo} onClick={undo}>
          {t("undo")}
        </Button>
        <Button onClick={() => setSharing(true)}>{t("share")}</Button>
      </div>
      <section class="finder-panel stack" aria-label={t("editor")}>
        {linkError && <Notice tone="bad">{t("badLink", { why: linkError })}</Notice>}
        <Failure error={run.error} onRetry={run.reload} />
        {run.data?.optimal === false && (
          <Notice>{t("unproven", { most: money(run.data.upper_bound, printed.currency) })}</Notice>
        )}
        {hex && (
          <HexEditor {...{ printed, position, hex }} onChange={change} onDone={() => setPicked(undefined)} />
        )}
        <div class={hex ? "stack finder-settings finder-aside" : "stack finder-settings"}>
          {!Object.keys(tiles).length && !hex && <p>{t("how")}</p>}
          {!tokens.some((token) => token.owner === charter?.token_owner) && (
            <Notice>{t("homeless", { corporation })}</Notice>
          )}
          <RunList
            {...{ printed, board, trains, routes }}
            pending={!run.data}
            onRemove={(index) => change({ trains: trains.toSpliced(index, 1) })}
          />
          <RunSettings printed={printed} position={position} onChange={change} />
          {titleChoice}
          <Button tone="quiet" onClick={() => change(emptyPosition(printed))}>
            {t("clear")}
          </Button>
        </div>
      </section>
      <div class="finder-map">
        <RailMap {...{ printed, board, routes, targets }} focus={hex ? [hex.id] : built}>
          {hex && cities.length > 1 && (
            <g transform={translateTo(centreOf(printed, hex))}>
              {cities.map(({ centre }, city) => (
                <Badge key={city} at={{ x: centre.x - 12, y: centre.y - 12 }} text={`${city + 1}`} />
              ))}
            </g>
          )}
        </RailMap>
      </div>
      {sharing && <ShareDialog path={link} onClose={() => setSharing(false)} />}
    </div>
  );
}
