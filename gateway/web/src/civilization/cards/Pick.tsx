import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { say } from "../../words/phrases";
import type { Listed, Scene } from "../scene";
import "./cards.css";

/** The attributes of a button that makes a move. While busy it keeps the focus, which `disabled` would drop. */
export function making(scene: Scene, listed: Listed) {
  return {
    "aria-label": say(listed.phrase, listed.label, scene.names),
    "aria-disabled": scene.busy,
    onClick: () => scene.busy || scene.play(listed.move),
  };
}

interface Props {
  scene: Scene;
  listed: Listed;
  /** Shown in place of the move's label, where that is too long. */
  caption?: string;
  children: ComponentChildren;
}

/** A card that is picked as a whole, with what picking it does along its foot. */
export function Pick({ scene, listed, caption, children }: Props) {
  const face = useId();
  const attributes = making(scene, listed);
  return (
    <button type="button" class="civ-pick" aria-describedby={face} {...attributes}>
      <span id={face} class="civ-pick-face">
        {children}
      </span>
      <span class="civ-pick-label">{caption ?? attributes["aria-label"]}</span>
    </button>
  );
}
