import { useState } from "preact/hooks";
import type { Schema } from "../api/types";
import { Icon } from "../civilization/icons/Icon";
import { catalogue } from "../i18n/catalogue";
import { capitalised } from "../i18n/formats";
import { nameOf, textOf } from "../i18n/phrases";
import { Button } from "../ui/Button";

const t = catalogue({
  row: ["A focus row to try", "Uma linha de foco para experimentar"],
  hint: [
    "Try it: pick a card, and see where it goes. Under each slot is the hardest terrain that it allows.",
    "Experimente: escolha uma carta e veja para onde vai. Sob cada posição está o terreno mais difícil que ela permite.",
  ],
  resolved: [
    "{type} resolved at slot {slot}, and is now leftmost.",
    "A carta de {type} resolveu-se na posição {slot}, e está agora à esquerda.",
  ],
});

export function SampleRow({ printed }: { printed: Schema<"civilization.v1.Components"> }) {
  const [row, setRow] = useState(() =>
    (printed.leaders[0]?.starting_row ?? []).flatMap(
      (type) => printed.terms.find(({ id }) => id === type) ?? [],
    ),
  );
  const [slot, setSlot] = useState<number>();
  const [first] = row;
  return (
    <section class="panel stack" aria-label={t("row")}>
      <div class="learn-row">
        {row.map((type, position) => (
          <Button
            key={type.id}
            onClick={() => {
              setSlot(printed.slots[position]);
              setRow([type, ...row.filter((other) => other !== type)]);
            }}
          >
            <Icon id={type.id} size={34} />
            <span>{capitalised(nameOf(type))}</span>
          </Button>
        ))}
        {printed.slots.map((number, position) => {
          const terrain = printed.terrains.find(({ difficulty }) => difficulty === number);
          return (
            <div key={position} class="learn-slot">
              <strong>{number}</strong>
              {terrain && <Icon id={terrain.id} size={22} label={nameOf(terrain)} />}
            </div>
          );
        })}
      </div>
      <p role="status">
        {slot && first
          ? `${capitalised(t("resolved", { type: nameOf(first), slot }))} ${textOf(first)}`
          : t("hint")}
      </p>
    </section>
  );
}
