import type { ComponentChildren } from "preact";
import { textOf } from "../../words/phrases";
import { Icon } from "../icons/Icon";
import { roman, type Scene } from "../scene";
import "./cards.css";

interface Props {
  scene: Scene;
  id: string;
  /** Opposite the name. A focus card has its level there. */
  corner?: ComponentChildren;
  /** Under the text. */
  children?: ComponentChildren;
}

/** The face of any component. It is made of spans, so that it may lie in a button. */
export function Card({ scene, id, corner, children }: Props) {
  const entry = scene.entry(id);
  return (
    <span class="civ-card" data-type={entry.type}>
      <span class="civ-card-head">
        <Icon id={entry.icon} size={20} label={entry.level ? scene.title(entry.icon) : undefined} />
        <b>{scene.title(id)}</b>
        {corner ?? (entry.level && <span class="civ-level">{roman(entry.level)}</span>)}
      </span>
      <span class="civ-card-text">{textOf(entry)}</span>
      {children && <span class="civ-card-foot">{children}</span>}
    </span>
  );
}

/** A component by its icon and name. */
export function Chip({ scene, id, count = 1 }: { scene: Scene; id: string; count?: number }) {
  return (
    <span class="civ-chip">
      <Icon id={scene.entry(id).icon} size={16} />
      {scene.title(id)}
      {count > 1 && <b>×{count}</b>}
    </span>
  );
}

/** Like things, each once with how many there are. */
export function Chips({ scene, ids }: { scene: Scene; ids: string[] }) {
  return (
    <>
      {[...new Set(ids)].map((id) => (
        <Chip key={id} scene={scene} id={id} count={ids.filter((other) => other === id).length} />
      ))}
    </>
  );
}
