import { catalogue } from "../../i18n/catalogue";
import { Check, Field } from "../../ui/Field";
import { numberChoices, Select } from "../../ui/Select";
import { Choice } from "../Choice";
import { meaning, term, termOption } from "../terms";
import { type FieldsProps, groupSize, MAX_GROUP_SIZE, seatRange } from "./draft";

const t = catalogue({
  format: ["Format", "Formato"],
  rounds: ["Rounds", "Rondas"],
  games: ["Games each", "Partidas por jogador"],
  final: ["Any semifinals and the final come on top.", "As meias-finais e a final são à parte."],
  size: ["Players at a table", "Jogadores por mesa"],
  size_hint: [
    "Those left over make a table a little larger or smaller, so nobody sits out.",
    "Quem sobrar torna uma mesa um pouco maior ou menor, e ninguém fica de fora.",
  ],
  none: ["None", "Nenhuma"],
  semifinals: ["{tables} tables, for the best {players}", "{tables} mesas, para os {players} melhores"],
  group: ["Players in a group", "Jogadores por grupo"],
  group_hint: [
    "Before the start, you see the groups and how even their schedules are.",
    "Antes do início, pode ver os grupos e o equilíbrio dos seus calendários.",
  ],
  divisions: ["Divisions, highest first", "Divisões, a começar pela mais alta"],
  divisions_hint: [
    "Optional, one on each line. Any others follow by name. Entrants get theirs from your sheet, by rating or by hand.",
    "Opcional, uma por linha. As restantes seguem-se por nome. Cada inscrito recebe a sua da folha, pelo ranking ou à mão.",
  ],
  promote: ["Promoted from each group", "Promovidos de cada grupo"],
  relegate: ["Relegated from each group", "Despromovidos de cada grupo"],
  nobody: ["Nobody", "Ninguém"],
  season: ["When you make the next season.", "Quando criar a época seguinte."],
});

const MAX_ROUNDS = 30;

export function FormatFields(props: FieldsProps) {
  const { draft, onChange } = props;
  return (
    <>
      <Choice
        label={t("format")}
        options={(["swiss", "heats", "league", "groups"] as const).map(termOption)}
        value={draft.format}
        onChange={(format) => onChange({ format })}
      />
      <div class="grid">
        <Select
          label={t(draft.format === "groups" ? "games" : "rounds")}
          hint={draft.format === "heats" ? t("final") : undefined}
          value={draft.rounds}
          choices={numberChoices(1, MAX_ROUNDS)}
          onChange={(rounds) => onChange({ rounds })}
        />
        <Select
          label={t("size")}
          hint={t("size_hint")}
          value={draft.table_size}
          choices={numberChoices(...seatRange(draft))}
          onChange={(table_size) => onChange({ table_size })}
        />
      </div>
      {draft.format === "heats" && <FinalsFields {...props} />}
      {draft.format === "groups" && <GroupFields {...props} />}
    </>
  );
}

function FinalsFields({ draft, onChange }: FieldsProps) {
  const seats = draft.table_size;
  return (
    <>
      <Select
        label={term("semifinals")}
        value={draft.semifinals}
        choices={[
          [0, t("none")],
          ...numberChoices(2, seats, (tables) => t("semifinals", { tables, players: tables * seats })),
        ]}
        onChange={(semifinals) => onChange({ semifinals })}
      />
      <div class="tournament-tie">
        <Check
          label={term("call_reserves")}
          hint={meaning("call_reserves")}
          checked={!!draft.call_reserves}
          onChange={(call_reserves) => onChange({ call_reserves })}
        />
      </div>
    </>
  );
}

function GroupFields({ draft, onChange }: FieldsProps) {
  const size = groupSize(draft);
  const { promote = 0, relegate = 0 } = draft;
  const upTo = (most: number) => numberChoices(0, most, (count) => (count ? String(count) : t("nobody")));
  return (
    <div class="grid">
      <Select
        label={t("group")}
        hint={t("group_hint")}
        value={size}
        choices={numberChoices(draft.table_size, MAX_GROUP_SIZE)}
        onChange={(group_size) => onChange({ group_size })}
      />
      <Field label={t("divisions")} hint={t("divisions_hint")}>
        <textarea
          rows={3}
          value={draft.divisions}
          onInput={(event) => onChange({ divisions: event.currentTarget.value })}
        />
      </Field>
      <Select
        label={t("promote")}
        hint={t("season")}
        value={promote}
        choices={upTo(size - relegate)}
        onChange={(promote) => onChange({ promote })}
      />
      <Select
        label={t("relegate")}
        hint={t("season")}
        value={relegate}
        choices={upTo(size - promote)}
        onChange={(relegate) => onChange({ relegate })}
      />
    </div>
  );
}
