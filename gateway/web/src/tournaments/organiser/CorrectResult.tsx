import { useState } from "preact/hooks";
import { api, ask } from "../../api/client";
import type { Schema } from "../../api/types";
import { useLoad } from "../../ui/hooks";
import { Pending } from "../../ui/Notice";
import { Seat } from "../../ui/Seat";
import { catalogue } from "../../words/catalogue";
import type { Table } from "../types";
import { Order, type Subject } from "./Order";

const t = catalogue({
  player: ["Player", "Jogador"],
  place: ["Place", "Posição"],
  score: ["Score", "Pontuação"],
  ties: ["A tie skips the next place: 1, 1, 3, 4.", "Um empate salta a posição seguinte: 1, 1, 3, 4."],
});

export function CorrectResult(subject: Subject) {
  const { table } = subject;
  const { data, error } = useLoad(async () => {
    if (!table || table.result.length) return table?.result;
    // The round's tables withhold the result, but the organiser may see the game.
    return (await ask(api.GET("/v1/games/{id}", { params: { path: { id: table.game } } }))).standings;
  }, [table]);
  return table && data ? <Form subject={subject} table={table} old={data} /> : <Pending error={error} />;
}

function Form({
  subject,
  table,
  old,
}: {
  subject: Subject;
  table: Table;
  old: Schema<"game.v1.Standing">[];
}) {
  const [typed, setTyped] = useState(
    old.map(({ place, score }) => ({ place: String(place), score: String(score) })),
  );
  const result = typed.map(({ place, score }, seat) => ({
    seat,
    place: Number(place),
    score: Number(score),
  }));
  return (
    <Order subject={subject} command={{ correct_result: { game: table.game, result } }}>
      <table class="cup-correction">
        <thead>
          <tr>
            <th>{t("player")}</th>
            <th>{t("place")}</th>
            <th>{t("score")}</th>
          </tr>
        </thead>
        <tbody>
          {typed.map((row, seat) => (
            <tr key={seat}>
              <th scope="row">
                <Seat seat={seat} name={table.names[seat]} />
              </th>
              {(["place", "score"] as const).map((field) => (
                <td key={field}>
                  <input
                    type="number"
                    required
                    {...(field === "place" && { min: 1, max: typed.length })}
                    aria-label={`${t(field)}: ${table.names[seat]}`}
                    value={row[field]}
                    onInput={({ currentTarget: { value } }) =>
                      setTyped(typed.map((each) => (each === row ? { ...row, [field]: value } : each)))
                    }
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <small class="faint">{t("ties")}</small>
    </Order>
  );
}
