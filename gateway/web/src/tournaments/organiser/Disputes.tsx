import { useState } from "preact/hooks";
import { Clock } from "../../game/Clock";
import { catalogue } from "../../i18n/catalogue";
import { formatTime } from "../../i18n/formats";
import { asPlayed, roundName } from "../labels";
import { roundsInAll } from "../terms";
import type { Entrant, Table, Tournament } from "../types";
import { ActionDialog, TableDialog } from "./dialogs";
import { EntrantPicker, TablePicker } from "./pickers";
import "./organiser.css";

const t = catalogue({
  title: ["Pause for disputes", "Pausa para reclamações"],
  until: ["All results are in. The pause ends {time}.", "Os resultados estão todos. A pausa acaba a {time}."],
  held: [
    "All results are in. Nothing goes on until you resume the tournament.",
    "Os resultados estão todos. Nada avança até retomar o torneio.",
  ],
  draft: [
    "Next: {round}, whose pairings you see first.",
    "A seguir: {round}, com o emparelhamento para rever.",
  ],
  paired: [
    "Next: {round}, whose tables open at once.",
    "A seguir: {round}, com as mesas a abrir de imediato.",
  ],
  end: ["Next: the tournament ends.", "A seguir: o torneio termina."],
});

export function DisputePause({ tournament }: { tournament: Tournament }) {
  const { disputes_until: until, stage, rounds_paired, regulations } = tournament;
  const counting = stage !== "paused";
  const last = rounds_paired >= roundsInAll(asPlayed(tournament));
  const next = last ? "end" : regulations.review_pairings ? "draft" : "paired";
  const now = Date.now();
  return (
    <section class="notice tournament-disputes" aria-label={t("title")}>
      <div class="row spread">
        <h3>{t("title")}</h3>
        {counting && <Clock running seconds={(Date.parse(until) - now) / 1000} readAt={now} />}
      </div>
      <p>{counting ? t("until", { time: formatTime(until) }) : t("held")}</p>
      <p>{t(next, { round: roundName(tournament, rounds_paired + 1) })}</p>
    </section>
  );
}

interface Props {
  tournament: Tournament;
  onClose(): void;
}

export function CorrectAnyResult(props: Props) {
  const [table, pick] = useState<Table>();
  return table ? <TableDialog {...props} table={table} /> : <TablePicker {...props} onPick={pick} />;
}

export function PenaliseAnybody(props: Props) {
  const [entrant, pick] = useState<Entrant>();
  if (!entrant) return <EntrantPicker {...props} onPick={pick} />;
  return <ActionDialog {...props} action="penalise" about={entrant.name} entrant={entrant} />;
}
