import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { useTable } from "../table";

const t = catalogue({ pick: ["Choose {name}", "Escolher {name}"] });

interface Props {
  id: string;
  name: string;
  /** The heading's background colour, under white text. */
  colour?: string;
  /** Whether the player has a move with this card. A click then selects it in the controls. */
  pickable: boolean;
  aside: ComponentChildren;
  children: ComponentChildren;
}

/** A charter or a private. */
export function Card({ id, name, colour, pickable, aside, children }: Props) {
  const { picked, pick } = useTable();
  const chosen = pickable && picked === id;
  const element = useRef<HTMLElement>(null);
  const seen = useRef(picked);
  useEffect(() => {
    if (chosen && seen.current !== picked) element.current?.scrollIntoView({ block: "nearest" });
    seen.current = picked;
  }, [chosen, picked]);
  return (
    <article ref={element} class={`rail-card ${chosen ? "rail-chosen" : ""}`} aria-label={name}>
      <header class={colour && "rail-coloured"} style={{ background: colour }}>
        <b class="rail-letters">{id}</b>
        <h3>{name}</h3>
        {aside}
      </header>
      <div class="stack">{children}</div>
      {pickable && (
        <button
          type="button"
          class="rail-cover"
          aria-label={t("pick", { name })}
          aria-pressed={chosen}
          onClick={() => pick(id)}
        />
      )}
    </article>
  );
}
