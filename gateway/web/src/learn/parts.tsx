// Building blocks that the guides share.
import type { ComponentChildren } from "preact";

export function Chapter({
  title,
  lead,
  children,
}: {
  title: string;
  lead: string;
  children: ComponentChildren;
}) {
  return (
    <section class="learn-chapter stack">
      <h2>{title}</h2>
      <p class="learn-prose">{lead}</p>
      {children}
    </section>
  );
}

interface PointProps {
  picture: ComponentChildren;
  title: string;
  children: ComponentChildren;
}

/** One point of a guide, with its picture. */
export function Point({ picture, title, children }: PointProps) {
  return (
    <li class="panel learn-point">
      <span class="learn-picture" aria-hidden="true">
        {picture}
      </span>
      <div>
        <h3>{title}</h3>
        <p>{children}</p>
      </div>
    </li>
  );
}

export function Points({ children }: { children: ComponentChildren }) {
  return <ul class="learn-points">{children}</ul>;
}
