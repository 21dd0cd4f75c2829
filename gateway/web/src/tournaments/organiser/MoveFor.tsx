import { useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import type { ListedMove, Schema } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { Field, InputField } from "../../ui/Field";
import { useLoad } from "../../ui/hooks";
import { Failure } from "../../ui/Notice";
import { CommandForm, type CommandTarget } from "./CommandForm";

const t = catalogue({
  player: ["Player", "Jogador"],
  move: ["Move", "Jogada"],
  safe: ["The safe move, such as a pass", "A jogada segura, como passar"],
  filter: ["Narrow the moves down", "Filtrar as jogadas"],
  amount: ["Amount", "Valor"],
  rival: [
    "You play at this table, so another player’s moves are not shown to you.",
    "Como joga nesta mesa, não vê as jogadas de outro jogador.",
  ],
});

const MAX_WITHOUT_FILTER = 15;

/** Sets a move's amount. A move has one title field, which has one kind, which holds the amount. */
function withAmount({ move, range }: ListedMove, amount: string): Schema<"game.v1.MoveInput"> {
  const copy = structuredClone(move);
  const [kind] = Object.values(copy.rail ?? copy.civilization ?? {});
  if (range && amount && kind) Object.assign(kind, { [range.field]: Number(amount) });
  return copy;
}

export function MoveFor(target: CommandTarget) {
  const { table, game, tournament } = target;
  const [seat, setSeat] = useState(game?.to_act[0]);
  const [filter, setFilter] = useState("");
  const [chosen, choose] = useState<ListedMove>();
  const [amount, setAmount] = useState("");
  const id = table?.game ?? "";
  const { data, error } = useLoad(
    () => unwrap(api.GET("/v1/games/{id}/moves", { params: { path: { id }, query: { for_seat: seat } } })),
    [id, seat],
  );
  const moves = data?.moves ?? [];
  const labels = moves.map((each) => translate(each.phrase, each.label, table?.names));
  const range = chosen?.range;
  function pick(listed?: ListedMove) {
    choose(listed);
    setAmount(String(listed?.range?.min ?? ""));
  }
  return (
    <CommandForm
      target={target}
      command={{ move_for: { game: id, seat, move: chosen && withAmount(chosen, amount) } }}
    >
      <Field label={t("player")}>
        <select
          value={seat}
          onChange={(event) => {
            setSeat(Number(event.currentTarget.value));
            pick();
          }}
        >
          {game?.to_act.map((each) => (
            <option key={each} value={each}>
              {table?.names[each]}
            </option>
          ))}
        </select>
      </Field>
      {moves.length > MAX_WITHOUT_FILTER && (
        <InputField label={t("filter")} type="search" value={filter} onValue={setFilter} />
      )}
      <Field
        label={t("move")}
        hint={table?.entrants.includes(tournament.own_entrant?.id ?? "") ? t("rival") : undefined}
      >
        <select
          value={chosen ? moves.indexOf(chosen) : -1}
          onChange={(event) => pick(moves[Number(event.currentTarget.value)])}
        >
          <option value={-1}>{t("safe")}</option>
          {labels.map(
            (label, index) =>
              (moves[index] === chosen || label.toLowerCase().includes(filter.toLowerCase())) && (
                <option key={index} value={index}>
                  {label}
                </option>
              ),
          )}
        </select>
      </Field>
      {range && (
        <InputField
          label={t("amount")}
          type="number"
          required
          min={range.min}
          max={range.max}
          step={range.step}
          value={amount}
          onValue={setAmount}
        />
      )}
      <Failure error={error} />
    </CommandForm>
  );
}
