import type { ComponentChildren } from "preact";

interface Props {
  title?: ComponentChildren;
  /** Shown opposite the title. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, aside, children }: Props) {
  return (
    <section class="panel stack">
      {title && (
        <div class="row spread">
          <h2>{title}</h2>
          {aside}
        </div>
      )}
      {children}
    </section>
  );
}

/** Lets a wide table scroll, by keyboard too. */
export function Scroller({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <section class="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}
