const PATHS = {
  menu: "M3 5h14M3 10h14M3 15h14",
  close: "M5 5l10 10M15 5 5 15",
  person: "M10 3a3.2 3.2 0 1 0 .01 0zM3.5 17.5c.5-6.5 12.5-6.5 13 0",
  settings: "M3 6h7m4 0h3M3 14h3m4 0h7M12 4a2 2 0 1 0 .01 0zM8 12a2 2 0 1 0 .01 0z",
};

export function Glyph({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class="shell-glyph" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
