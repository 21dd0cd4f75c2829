import type { Schema } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import type { Title } from "../../titles";
import { numberChoices, Select } from "../../ui/Select";
import { Choice } from "../Choice";
import { termOption } from "../terms";

const t = catalogue({
  format: ["Format", "Formato"],
  rounds: ["Rounds", "Rondas"],
  final: ["The final comes on top.", "A final é à parte."],
  size: ["Players at a table", "Jogadores por mesa"],
  size_hint: [
    "Those left over make a table a little larger or smaller, so nobody sits out.",
    "Quem sobrar torna uma mesa um pouco maior ou menor, e ninguém fica de fora.",
  ],
});

type Draft = Schema<"tournaments.v1.RegulationsInput">;

const MAX_ROUNDS = 30;

interface Props {
  value: Draft;
  title: Title;
  onChange(change: Partial<Draft>): void;
}

export function FormatFields({ value, title, onChange }: Props) {
  const size = value.table_size ?? 0;
  return (
    <>
      <Choice
        label={t("format")}
        options={(["swiss", "league", "heats"] as const).map(termOption)}
        value={value.format ?? "swiss"}
        onChange={(format) => onChange({ format })}
      />
      <div class="grid">
        <Select
          label={t("rounds")}
          hint={value.format === "heats" ? t("final") : undefined}
          value={value.rounds ?? 1}
          choices={numberChoices(1, MAX_ROUNDS)}
          onChange={(rounds) => onChange({ rounds })}
        />
        <Select
          label={t("size")}
          hint={t("size_hint")}
          value={size}
          choices={numberChoices(title.fewest_seats, title.most_seats)}
          onChange={(table_size) => onChange({ table_size })}
        />
      </div>
    </>
  );
}
