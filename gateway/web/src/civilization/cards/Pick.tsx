import type { ComponentChildren } from "preact";
import type { ListedMove } from "../../api/types";
import { say } from "../../words/phrases";
import type { Scene } from "../scene";
import "./cards.css";

export const labelOf = (scene: Scene, listed: ListedMove) => say(listed.phrase, listed.label, scene.names);

/** The attributes of a button that makes a move. While busy it keeps the focus, which `disabled` would drop. */
export function making(scene: Scene, listed: ListedMove) {
  return {
    "aria-disabled": scene.busy,
    onClick: () => scene.busy || scene.play(listed.move),
  };
}

interface Props {
  scene: Scene;
  listed: ListedMove;
  /** Shown in place of the move's label, where that is too long. */
  caption?: string;
  children: ComponentChildren;
}

/** A card that is picked as a whole, with what picking it does along its foot. A screen reader says that first. */
export function Pick({ scene, listed, caption, children }: Props) {
  const label = labelOf(scene, listed);
  return (
    <button type="button" class="civ-pick" {...making(scene, listed)}>
      {caption && <span class="unseen">{label}</span>}
      <span class="civ-pick-label" aria-hidden={!!caption}>
        {caption ?? label}
      </span>
      <span class="civ-pick-face">{children}</span>
    </button>
  );
}
