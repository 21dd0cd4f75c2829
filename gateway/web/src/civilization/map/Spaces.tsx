import { at, hex, idOf, spaceOf, towards } from "./hexes";

const HEX = hex(39);

const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  /** What each space is called, by id. */
  labels: Map<string, string>;
  targets: ReadonlyMap<string, unknown>;
  chosen?: string;
  /** Targets are reached by Tab, as well as by the arrows. */
  tabbed: boolean;
  onPick(id: string): void;
  onLook(id: string): void;
}

/** The clear layer that is touched. Arrow keys walk from space to space. */
export function Spaces({ labels, targets, chosen, tabbed, onPick, onLook }: Props) {
  const ids = [...labels.keys()];
  const entrance = tabbed && targets.size ? undefined : ids[0];

  function press(event: KeyboardEvent & { currentTarget: SVGElement }, id: string) {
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
          // SVG knows this attribute in lower case only.
          tabindex={id === entrance || (tabbed && targets.has(id)) ? 0 : -1}
          onClick={() => {
            onLook(id);
            onPick(id);
          }}
          onKeyDown={(event) => press(event, id)}
          onFocus={() => onLook(id)}
          onPointerEnter={(event) => event.pointerType === "mouse" && onLook(id)}
        />
      ))}
    </g>
  );
}
