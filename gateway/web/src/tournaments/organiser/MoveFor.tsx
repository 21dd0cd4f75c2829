import { useState } from "preact/hooks";
import { api, unwrap } from "../../api/client";
import type { ListedMove } from "../../api/types";
import { withAmount } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { InputField } from "../../ui/Field";
import { useLoad } from "../../ui/hooks";
import { Failure } from "../../ui/Notice";
import { Select } from "../../ui/Select";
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
  const matching = [...labels.entries()].filter(
    ([index, label]) => moves[index] === chosen || label.toLowerCase().includes(filter.toLowerCase()),
  );
  const range = chosen?.range;
  function pick(listed?: ListedMove) {
    choose(listed);
    setAmount(String(listed?.range?.min ?? ""));
  }
  return (
    <CommandForm
      target={target}
      command={{ move_for: { game: id, seat, move: chosen && withAmount(chosen, Number(amount)) } }}
    >
      <Select
        label={t("player")}
        value={seat ?? 0}
        choices={game?.to_act.map((each) => [each, table?.names[each] ?? ""]) ?? []}
        onChange={(each) => {
          setSeat(each);
          pick();
        }}
      />
      {moves.length > MAX_WITHOUT_FILTER && (
        <InputField label={t("filter")} type="search" value={filter} onValue={setFilter} />
      )}
      <Select
        label={t("move")}
        hint={table?.entrants.includes(tournament.own_entrant?.id ?? "") ? t("rival") : undefined}
        value={chosen ? moves.indexOf(chosen) : -1}
        choices={[[-1, t("safe")], ...matching]}
        onChange={(index) => pick(moves[index])}
      />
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
