import { api, unwrap } from "../../api/client";
import type { ListedMove, Schema } from "../../api/types";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { stored } from "../../stored";
import { Button } from "../../ui/Button";
import { useLoad } from "../../ui/hooks";
import { Pending } from "../../ui/Notice";
import { ofKind } from "../table";
import { tokenName } from "../terms";
import { faceOf, hexOf, placeName } from "./board";
import { TilePicture } from "./FaceDrawing";
import { buildKey, type MapTable } from "./play";

const t = catalogue({
  hints: ["Hints", "Sugestões"],
  now: ["The best run now earns {revenue}.", "O melhor percurso rende agora {revenue}."],
  nothing: ["Nothing here adds to it this turn.", "Nada aqui o melhora neste turno."],
  tile: ["Tile {tile} on {place}", "Peça {tile} em {place}"],
  token: ["{token} on {place}", "{token} em {place}"],
  cost: [", for {cost}", ", por {cost}"],
  after: [
    "The best run would then earn {revenue} ({gain}).",
    "O melhor percurso renderia {revenue} ({gain}).",
  ],
});

const MAX_HINTS = 3;
const hintsEnabled = stored("hints", false);
const signed = ({ money }: MapTable, gain: number) => (gain < 0 ? money(gain) : `+${money(gain)}`);

export type Hint = Schema<"routes.v1.RankedBuild"> & { listed: ListedMove; hex: string };
export type Hints = ReturnType<typeof useHints>;

/** What each listed tile or token would add to the best run, if the game allows hints and the player wants them. */
export function useHints(table: MapTable) {
  const { game, view, moves, powers } = table;
  const builds = new Map([...moves, ...powers].map((listed) => [buildKey(listed.move), listed]));
  builds.delete("");
  const ranks = view.step === "token" || ofKind(moves, "lay_tile").length > 0;
  const allowed = view.what_if && ranks && moves.some(({ move }) => buildKey(move));
  const on = allowed && hintsEnabled.value;
  const { data, error } = useLoad(
    async (signal) =>
      on
        ? unwrap(api.GET("/v1/games/{id}/what-if", { params: { path: { id: game.id } }, signal }))
        : undefined,
    [on, game.id, game.version],
  );
  const ranked = (data?.ranking.builds ?? []).flatMap((hint): Hint[] => {
    const listed = builds.get(buildKey(hint.build.move));
    return listed ? [{ ...hint, listed, hex: subjectOf(listed, "hex") }] : [];
  });
  // A private's tile gets its figure only once the player has opened that power.
  const bestOn = (hex: string) =>
    ranked.find((hint) => hint.hex === hex && hint.gain > 0 && moves.includes(hint.listed));
  return {
    allowed,
    on,
    error,
    current: data?.ranking.current,
    top: ranked.filter((hint) => hint === bestOn(hint.hex)).slice(0, MAX_HINTS),
    about: (listed: ListedMove | undefined) => ranked.find((hint) => hint.listed === listed),
    badge(hex: string) {
      const hint = bestOn(hex);
      return hint && signed(table, hint.gain);
    },
  };
}

export function HintSwitch({ hints }: { hints: Hints }) {
  function toggle() {
    hintsEnabled.value = !hintsEnabled.value;
  }
  return hints.allowed ? (
    <Button aria-pressed={hints.on} onClick={toggle}>
      {t("hints")}
    </Button>
  ) : null;
}

export function HintList({
  table,
  hints,
  onPick,
}: {
  table: MapTable;
  hints: Hints;
  onPick(hint: Hint): void;
}) {
  const { printed, money } = table;
  if (!hints.on) return null;
  if (!hints.current) return <Pending error={hints.error} />;
  return (
    <>
      <p class="faint small">
        {t("now", { revenue: money(hints.current.revenue) })} {!hints.top.length && t("nothing")}
      </p>
      {hints.top.map((hint) => {
        const lay = hint.listed.move.rail?.lay_tile;
        const token = tokenName(printed, hint.listed.details?.rail?.tokens.at(-1)?.owner);
        const hex = hexOf(printed, hint.hex);
        const face = lay && faceOf(printed, `${lay.tile}/${lay.rotation}`);
        const placeholders = { token, tile: lay?.tile ?? "", place: hex ? placeName(hex) : "" };
        return (
          <Button key={hint.hex} class="map-hint" onClick={() => onPick(hint)}>
            {face && <TilePicture face={face} size={34} pointy={printed.pointy} />}
            {t(lay ? "tile" : "token", placeholders)}
            {hint.build.cost > 0 && t("cost", { cost: money(hint.build.cost) })}{" "}
            <b>{signed(table, hint.gain)}</b>
          </Button>
        );
      })}
    </>
  );
}

export function HintedRevenue({ table, hint }: { table: MapTable; hint?: Hint }) {
  return hint ? t("after", { revenue: table.money(hint.run.revenue), gain: signed(table, hint.gain) }) : null;
}
