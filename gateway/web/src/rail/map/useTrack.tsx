import type { ComponentChildren } from "preact";
import type { ListedMove } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { ofKind } from "../table";
import { hexOf, placeName } from "./board";
import { Chooser } from "./Chooser";
import { HintedRevenue, type Hints } from "./hints";
import { Prompt } from "./Prompt";
import { type MapMode, type MapTable, unique, useDraft } from "./play";
import { RotateButton, TileButton } from "./TileButton";

const t = catalogue({
  pickHex: [
    "Pick a lit hex on the map to lay a tile.",
    "Escolha um hexágono realçado no mapa para colocar uma peça.",
  ],
  pickTile: ["Pick a tile.", "Escolha uma peça."],
  lay: ["Lay for {cost}", "Colocar por {cost}"],
  free: ["Lay for free", "Colocar grátis"],
  bonus: ["It earns {bonus}.", "Rende {bonus}."],
  cancel: ["Cancel", "Cancelar"],
});

/** A hex, and then a tile on it, such as `57/1`. */
export interface TileDraft {
  hex: string;
  lay?: string;
}

/** The turn's own tile, or an extra one that the game waits for. */
export function useTrack(table: MapTable, hints: Hints): MapMode | undefined {
  const [draft, setDraft] = useDraft<TileDraft>(table);
  return tileMode(table, ofKind(table.moves, "lay_tile"), { draft, setDraft, hints });
}

interface Choosing {
  draft: TileDraft | undefined;
  setDraft(draft?: TileDraft): void;
  hints: Hints;
  /** Shown in place of the usual prompt until a hex is picked. */
  prompt?: ComponentChildren;
}

/** Laying a tile: a hex, then a tile, turned on the map, then a confirmation. */
export function tileMode(table: MapTable, moves: ListedMove[], choosing: Choosing): MapMode | undefined {
  const { printed, board, view, busy, play, money } = table;
  const { draft, setDraft, hints, prompt } = choosing;
  const lays = moves.flatMap((listed) => {
    const move = listed.move.rail?.lay_tile ?? listed.move.rail?.lay_private_tile;
    return move
      ? [{ ...move, listed, lay: `${move.tile}/${move.rotation}`, cost: listed.details?.cost ?? 0 }]
      : [];
  });
  if (!lays.length) return undefined;

  const hex = hexOf(printed, draft?.hex);
  const here = lays.filter((each) => each.hex === hex?.id);
  const shown = here.find((each) => each.lay === draft?.lay);
  const rotations = here.filter((each) => each.tile === shown?.tile);
  const place = shown ? rotations.indexOf(shown) : 0;
  const rotate = () => shown && setDraft(rotations[(place + 1) % rotations.length]);
  const hint = hints.about(shown?.listed);

  function pick(id: string) {
    if (id === hex?.id) return rotate();
    const there = lays.filter((each) => each.hex === id);
    setDraft(unique(there.map((each) => each.tile)).length === 1 ? there[0] : { hex: id });
  }

  const highlighted = unique(lays.map((each) => each.hex));
  const display = {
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
    targets: highlighted.map((id) => ({
      hex: id,
      chosen: id === hex?.id,
      quiet: Boolean(shown),
      badge: hex || prompt ? undefined : hints.badge(id),
      onPick: () => pick(id),
    })),
    dimmed: !shown,
    focus: hex ? [hex.id] : highlighted,
  };
  if (!hex) {
    const controls = prompt ?? (
      <Prompt
        {...{ table, hints }}
        text={t("pickHex")}
        onHint={({ listed }) => setDraft(lays.find((l) => l.listed === listed))}
      />
    );
    return { display, controls };
  }

  const bonus = shown?.listed.details?.proceeds;
  const controls = (
    <Chooser place={placeName(hex)} onCancel={() => setDraft()}>
      <p aria-live="polite">
        <b>{placeName(hex)}.</b> {!shown && t("pickTile")} {bonus ? t("bonus", { bonus: money(bonus) }) : ""}{" "}
        <HintedRevenue table={table} hint={hint} />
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
              onClick={chosen ? rotate : () => setDraft(first)}
            />
          );
        })}
      </div>
      <div class="map-actions">
        {shown && (
          <>
            <RotateButton disabled={rotations.length < 2} onClick={rotate}>
              <span class="faint small">
                {place + 1}/{rotations.length}
              </span>
            </RotateButton>
            <Button tone="primary" disabled={busy} onClick={() => play(shown.listed.move)}>
              {t(shown.cost ? "lay" : "free", { cost: money(shown.cost) })}
            </Button>
          </>
        )}
        <Button onClick={() => setDraft()}>{t("cancel")}</Button>
      </div>
    </Chooser>
  );
  return { display, controls };
}
