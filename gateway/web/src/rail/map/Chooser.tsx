import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  /** The place that was picked on the map. */
  place: string;
  onCancel(): void;
  children: ComponentChildren;
}

/** The controls for a picked place. The keyboard comes here from the map, and Escape takes it back. */
export function Chooser({ place, onCancel, children }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const opener = useRef<Element | null>(null);
  useLayoutEffect(() => {
    opener.current = document.activeElement;
    element.current?.focus({ preventScroll: true });
  }, [place]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    if (opener.current instanceof SVGElement) opener.current.focus();
    onCancel();
  }
  return (
    <div
      ref={element}
      class="stack"
      style={{ outline: "none" }}
      role="group"
      aria-label={place}
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      {children}
    </div>
  );
}
