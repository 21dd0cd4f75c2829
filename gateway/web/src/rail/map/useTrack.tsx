import { Button } from "../../ui/Button";
import { catalogue } from "../../words/catalogue";
import { money } from "../../words/formats";
import { hexOf, placeName } from "./board";
import { Chooser } from "./Chooser";
import { type Hints, Prospect } from "./hints";
import { Prompt } from "./Prompt";
import { type MapTable, type Offer, unique, useDraft } from "./play";
import { TileButton, TurnButton } from "./TileButton";

const t = catalogue({
  pickHex: [
    "Pick a lit hex on the map to lay a tile.",
    "Escolha um hexágono realçado no mapa para colocar uma peça.",
  ],
  extra: [
    "NWR allows one extra tile, on the lit hex.",
    "A NWR permite uma peça extra, no hexágono realçado.",
  ],
  pickTile: ["Pick a tile.", "Escolha uma peça."],
  lay: ["Lay for {cost}", "Colocar por {cost}"],
  free: ["Lay for free", "Colocar grátis"],
  bonus: ["It earns {bonus}.", "Rende {bonus}."],
  cancel: ["Cancel", "Cancelar"],
});

/** Laying a tile: a hex, then a tile, turned on the map, then a confirmation. */
export function useTrack(table: MapTable, hints: Hints): Offer | undefined {
  const { printed, board, view, moves, busy, play } = table;
  const [draft, setDraft] = useDraft<{ hex: string; lay?: string }>(table);
  const lays = moves.flatMap((listed) => {
    const move = listed.move.rail?.lay_tile;
    return move
      ? [{ ...move, listed, lay: `${move.tile}/${move.rotation}`, cost: listed.details?.cost ?? 0 }]
      : [];
  });
  if (!lays.length) return undefined;

  const hex = hexOf(printed, draft?.hex);
  const here = lays.filter((each) => each.hex === hex?.id);
  const shown = here.find((each) => each.lay === draft?.lay);
  const turns = here.filter((each) => each.tile === shown?.tile);
  const place = shown ? turns.indexOf(shown) : 0;
  const turn = () => shown && setDraft(turns[(place + 1) % turns.length]);
  const hint = hints.about(shown?.listed);

  function pick(id: string) {
    if (id === hex?.id) return turn();
    const there = lays.filter((each) => each.hex === id);
    setDraft(unique(there.map((each) => each.tile)).length === 1 ? there[0] : { hex: id });
  }

  const lit = unique(lays.map((each) => each.hex));
  const scene = {
    board: shown
      ? {
          ...board,
          tiles: { ...board.tiles, [shown.hex]: shown.lay },
          tokens: [
            ...board.tokens.filter((token) => token.hex !== shown.hex),
            ...(shown.listed.details?.rail?.tokens ?? []),
          ],
        }
      : board,
    routes: hint?.run.routes,
    targets: lit.map((id) => ({
      hex: id,
      chosen: id === hex?.id,
      quiet: Boolean(shown),
      badge: hex ? undefined : hints.badge(id),
      onPick: () => pick(id),
    })),
    veiled: !shown,
    focus: hex ? [hex.id] : lit,
  };
  if (!hex) {
    const text = t(view.step === "nwr_tile" ? "extra" : "pickHex");
    const controls = (
      <Prompt
        {...{ table, text, hints }}
        onHint={({ listed }) => setDraft(lays.find((l) => l.listed === listed))}
      />
    );
    return { scene, controls };
  }

  const bonus = shown?.listed.details?.proceeds;
  const controls = (
    <Chooser place={placeName(hex)} onCancel={() => setDraft()}>
      <p aria-live="polite">
        <b>{placeName(hex)}.</b> {!shown && t("pickTile")} {bonus ? t("bonus", { bonus: money(bonus) }) : ""}{" "}
        <Prospect hint={hint} />
      </p>
      <div class="map-tiles">
        {unique(here.map((each) => each.tile)).map((tile) => {
          const chosen = tile === shown?.tile;
          const first = chosen ? shown : here.find((each) => each.tile === tile);
          const left = view.supply.find((each) => each.tile === tile)?.left;
          return (
            <TileButton
              key={tile}
              {...{ printed, chosen }}
              lay={first?.lay ?? tile}
              note={`×${left}`}
              onClick={chosen ? turn : () => setDraft(first)}
            />
          );
        })}
      </div>
      <div class="map-actions">
        {shown && (
          <>
            <TurnButton disabled={turns.length < 2} onClick={turn}>
              <span class="faint small">
                {place + 1}/{turns.length}
              </span>
            </TurnButton>
            <Button tone="primary" disabled={busy} onClick={() => play(shown.listed.move)}>
              {t(shown.cost ? "lay" : "free", { cost: money(shown.cost) })}
            </Button>
          </>
        )}
        <Button onClick={() => setDraft()}>{t("cancel")}</Button>
      </div>
    </Chooser>
  );
  return { scene, controls };
}
