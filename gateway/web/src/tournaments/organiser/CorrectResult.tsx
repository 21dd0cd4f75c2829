import { useState } from "preact/hooks";
import { api, type Refusal, unwrap } from "../../api/client";
import { outcomeNote, type Result } from "../../game/result";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Check } from "../../ui/Field";
import { useLoad } from "../../ui/hooks";
import { Pending } from "../../ui/Notice";
import { Seat } from "../../ui/Seat";
import type { Table } from "../types";
import { CommandForm, type CommandTarget } from "./CommandForm";

const t = catalogue({
  player: ["Player", "Jogador"],
  place: ["Place", "Posição"],
  score: ["Score", "Pontuação"],
  forfeit: ["Forfeit", "Falta"],
  ties: [
    "A tie skips the next place: 1, 1, 3, 4. A forfeit earns no points, and places behind the rest.",
    "Um empate salta a posição seguinte: 1, 1, 3, 4. Uma falta não dá pontos, e fica atrás dos outros.",
  ],
  own: ["Fill in the game’s own result", "Preencher com o resultado da partida"],
  ignore: ["Keep these places despite the scores", "Manter estas posições apesar das pontuações"],
  result_against_scores: [
    "{seat} scores less than {other}, but does not place behind them.",
    "{seat} tem menos pontuação do que {other}, mas não fica atrás.",
  ],
  result_forfeit_ahead: [
    "{seat} has a forfeit, so must place behind {other}. Change the places, or clear the forfeit.",
    "{seat} tem falta, pelo que tem de ficar atrás de {other}. Mude as posições, ou retire a falta.",
  ],
});

export function CorrectResult(target: CommandTarget) {
  const { table } = target;
  const { data, error } = useLoad(async () => {
    if (!table || table.outcome) return table?.outcome;
    // The round's tables withhold the result, but the organiser may see the game.
    return (await unwrap(api.GET("/v1/games/{id}", { params: { path: { id: table.game } } }))).result;
  }, [table]);
  return table && data ? <Form target={target} table={table} old={data} /> : <Pending error={error} />;
}

function rowsOf({ seats }: Result) {
  return seats.map(({ place, score, forfeited }) => ({
    place: String(place),
    score: String(score),
    forfeited,
  }));
}

type Row = ReturnType<typeof rowsOf>[number];

function Form({ target, table, old }: { target: CommandTarget; table: Table; old: Result }) {
  const { names, uncorrected } = table;
  const [rows, setRows] = useState(rowsOf(old));
  const [contradicted, setContradicted] = useState(false);
  const [ignoring, setIgnoring] = useState(false);

  function edit(seat: number, change: Partial<Row>) {
    const own = uncorrected?.seats[seat];
    // Putting a seat back where the game left it brings back its forfeit too.
    const putBack = own?.forfeited && Number(change.place) === own.place && { forfeited: true };
    setRows(rows.map((row, at) => (at === seat ? { ...row, ...change, ...putBack } : row)));
  }

  /** The server's sentences give seats by number, and name the API's fields. */
  function reword({ code, problem }: Refusal): string | undefined {
    if (code !== "result_against_scores" && code !== "result_forfeit_ahead") return;
    const placeholders = problem?.phrase.arguments.map(({ name, seat, number }) => [
      name,
      names[seat ?? number ?? 0],
    ]);
    return t(code, Object.fromEntries(placeholders ?? []));
  }

  const seatsWith = (forfeited: boolean) =>
    rows.flatMap((row, seat) => (row.forfeited === forfeited ? [seat] : []));
  const correct_result = {
    game: table.game,
    result: rows.map(({ place, score }, seat) => ({ seat, place: Number(place), score: Number(score) })),
    forfeited: seatsWith(true),
    reinstated: seatsWith(false),
    ignore_scores: ignoring,
  };
  return (
    <CommandForm
      target={target}
      command={{ correct_result }}
      reword={reword}
      onRefusal={({ code }) => code === "result_against_scores" && setContradicted(true)}
    >
      <table class="tournament-correction">
        <thead>
          <tr>
            {(["player", "place", "score", "forfeit"] as const).map((heading) => (
              <th key={heading}>{t(heading)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, seat) => (
            <tr key={seat}>
              <th scope="row">
                <Seat seat={seat} name={names[seat]} />
                <small class="faint">{outcomeNote(uncorrected ?? old, seat)}</small>
              </th>
              {(["place", "score"] as const).map((field) => (
                <td key={field}>
                  <input
                    type="number"
                    required
                    {...(field === "place" && { min: 1, max: rows.length })}
                    aria-label={`${t(field)}: ${names[seat]}`}
                    value={row[field]}
                    onInput={(event) => edit(seat, { [field]: event.currentTarget.value })}
                  />
                </td>
              ))}
              <td>
                <label class="check">
                  <input
                    type="checkbox"
                    aria-label={`${t("forfeit")}: ${names[seat]}`}
                    checked={row.forfeited}
                    onChange={(event) => edit(seat, { forfeited: event.currentTarget.checked })}
                  />
                </label>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <small class="faint">{t("ties")}</small>
      {uncorrected && <Button onClick={() => setRows(rowsOf(uncorrected))}>{t("own")}</Button>}
      {contradicted && <Check label={t("ignore")} checked={ignoring} onChange={setIgnoring} />}
    </CommandForm>
  );
}
