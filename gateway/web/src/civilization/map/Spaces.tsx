import { at, hex, idOf, spaceOf, towards } from "./hexes";

const HEX = hex(39);

const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  /** The accessible name of each space, by id. */
  labels: Map<string, string>;
  targets: ReadonlyMap<string, unknown>;
  chosen?: string;
  /** Whether targets are tab stops. Arrow keys always reach them. */
  tabbed: boolean;
  onPick(id: string): void;
  onInspect(id: string): void;
}

/** The transparent layer that takes clicks and keys. Arrow keys move the focus between spaces. */
export function Spaces({ labels, targets, chosen, tabbed, onPick, onInspect }: Props) {
  const ids = [...labels.keys()];
  const tabStop = tabbed && targets.size ? undefined : ids[0];

  function onKeyDown(event: KeyboardEvent & { currentTarget: SVGElement }, id: string) {
    const arrow = ARROWS[event.key];
    if (arrow) {
      const next = towards(spaceOf(id), arrow, ids.map(spaceOf));
      if (next)
        event.currentTarget.parentNode?.querySelector<SVGElement>(`[data-space="${idOf(next)}"]`)?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) onPick(id);
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <g class="civ-spaces">
      {ids.map((id) => (
        // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useAriaPropsSupportedByRole: a target's role is button
        <path
          key={id}
          d={HEX}
          transform={at(spaceOf(id))}
          data-space={id}
          role={targets.has(id) ? "button" : "img"}
          aria-label={labels.get(id)}
          aria-pressed={tabbed && targets.has(id) ? id === chosen : undefined}
          // SVG accepts this attribute only in lower case.
          tabindex={id === tabStop || (tabbed && targets.has(id)) ? 0 : -1}
          onClick={() => {
            onInspect(id);
            onPick(id);
          }}
          onKeyDown={(event) => onKeyDown(event, id)}
          onFocus={() => onInspect(id)}
          onPointerEnter={(event) => event.pointerType === "mouse" && onInspect(id)}
        />
      ))}
    </g>
  );
}
