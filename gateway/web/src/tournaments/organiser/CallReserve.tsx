import { useState } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { useLoad } from "../../ui/hooks";
import { Failure } from "../../ui/Notice";
import { Select } from "../../ui/Select";
import { readStandings, readTables } from "../reading";
import { formatNumber } from "../terms";
import { CommandForm, type CommandTarget } from "./CommandForm";

const t = catalogue({
  leaves: ["Who drops out", "Quem desiste"],
  choose: ["Choose a player", "Escolha um jogador"],
  comes: ["Who takes the seat", "Quem fica com o lugar"],
  next: ["The next qualifier", "O apurado seguinte"],
});

const RANKS_OFFERED = 200;

/** The best entrants who have no seat in the last round paired. */
async function reservesOf(id: string, round: number) {
  const query = { limit: RANKS_OFFERED };
  const [{ standings }, { tables }] = await Promise.all([
    readStandings(id, query),
    readTables(id, round, {}),
  ]);
  const seated = tables.flatMap((table) => table.entrants);
  return standings.filter((line) => !line.withdrawn && !seated.includes(line.entrant));
}

/** For an entrant, or for a table, where it asks who drops out. */
export function CallReserve(target: CommandTarget) {
  const { table, tournament } = target;
  const { id, rounds_paired } = tournament;
  const [entrant, setEntrant] = useState(target.entrant?.id ?? "");
  const [reserve, setReserve] = useState("");
  const { data: reserves = [], error } = useLoad(() => reservesOf(id, rounds_paired), [id, rounds_paired]);
  return (
    <CommandForm
      irreversible
      target={target}
      command={entrant ? { call_reserve: { entrant, reserve } } : undefined}
    >
      {table && (
        <Select
          label={t("leaves")}
          value={entrant}
          choices={[
            ["", t("choose")],
            ...table.entrants.map((each, seat) => [each, table.names[seat] ?? ""] as const),
          ]}
          onChange={setEntrant}
        />
      )}
      <Select
        label={t("comes")}
        value={reserve}
        choices={[
          ["", t("next")],
          ...reserves.map((line) => [line.entrant, `${formatNumber(line.rank)}. ${line.name}`] as const),
        ]}
        onChange={setReserve}
      />
      <Failure error={error} />
    </CommandForm>
  );
}
