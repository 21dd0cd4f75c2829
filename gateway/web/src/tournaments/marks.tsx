// What the standings and the cross-table say of an entrant, beside the numbers.
import { catalogue } from "../i18n/catalogue";
import { formatNumber, term } from "./terms";
import type { Line, Regulations, TableResult, Tournament } from "./types";
import "./standings.css";

const t = catalogue({
  final: ["Place in the final: {place}", "Final: {place}.º"],
  semifinal: ["Place in the semifinal: {place}", "Meia-final: {place}.º"],
  dropped: ["does not count", "não conta"],
  finalists: [
    "The final earns no points: its players take the top ranks, in its order.",
    "A final não dá pontos: os finalistas ocupam os primeiros lugares, pela ordem dela.",
  ],
  semifinalists: [
    "The semifinals earn none either: their other players rank next.",
    "As meias-finais também não: os restantes semifinalistas ficam logo a seguir.",
  ],
  best_one: [
    "Only each entrant’s best result counts. The others are struck through, in brackets.",
    "Só conta o melhor resultado de cada inscrito. Os outros estão riscados, entre parênteses.",
  ],
  best: [
    "Each entrant’s best {count} results count. The others are struck through, in brackets.",
    "Contam os {count} melhores resultados de cada inscrito. Os outros estão riscados, entre parênteses.",
  ],
  penalties: [
    "Penalties are already taken off the points.",
    "As penalizações já estão descontadas nos pontos.",
  ],
  provisional: [
    "Who goes up and down is shown as if the season ended now.",
    "As subidas e descidas são as que haveria se a época terminasse agora.",
  ],
});

const MOVEMENTS = {
  promoted: { arrow: "▲", tone: "tournament-running" },
  relegated: { arrow: "▼", tone: "tournament-down" },
};

/** `places` adds the place in the final, or else in the semifinal. */
export function Marks({ line, places }: { line: Line; places?: boolean }) {
  const { movement, final_place, semifinal_place, penalty, withdrawn } = line;
  const notes = [
    places && final_place && t("final", { place: final_place }),
    places && !final_place && semifinal_place && t("semifinal", { place: semifinal_place }),
    withdrawn && term("withdrawn"),
    penalty && `${term("penalty")}: −${formatNumber(penalty)}`,
  ];
  return (
    <>
      {notes.filter(Boolean).map((note) => (
        <>
          {" "}
          <span class="badge">{note}</span>
        </>
      ))}{" "}
      {movement !== "unspecified" && (
        <span class={`badge ${MOVEMENTS[movement].tone}`}>
          <span aria-hidden="true">{MOVEMENTS[movement].arrow}</span> {term(movement)}
        </span>
      )}
    </>
  );
}

/** Semifinals and the final follow the regulations' rounds, and earn no points. */
export const earnsPoints = (result: TableResult, { rounds }: Regulations) => result.round <= rounds;

export function ResultPoints({ result }: { result: TableResult }) {
  const points = formatNumber(result.points);
  if (result.counts) return <>{points}</>;
  return (
    <span class="tournament-dropped">
      (<s>{points}</s>)<span class="visually-hidden"> {t("dropped")}</span>
    </span>
  );
}

/** Explains the marks on these lines. */
export function marksExplained(
  { regulations, stage, semifinals_skipped }: Tournament,
  lines: readonly Line[],
): string {
  const { format, semifinals, best_results: count } = regulations;
  return [
    count && t(count === 1 ? "best_one" : "best", { count }),
    format === "heats" && t("finalists"),
    semifinals && !semifinals_skipped && t("semifinalists"),
    lines.some((line) => line.penalty) && t("penalties"),
    stage !== "finished" && lines.some((line) => line.movement !== "unspecified") && t("provisional"),
  ]
    .filter(Boolean)
    .join(" ");
}
