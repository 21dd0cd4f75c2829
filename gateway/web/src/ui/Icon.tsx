const PATHS = {
  undo: "M8 5 3 10l5 5M3 10h11a5 5 0 0 1 0 10h-3",
  history: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7v5l3 3",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  more: "M12 4a1 1 0 1 0 .01 0zM12 11a1 1 0 1 0 .01 0zM12 18a1 1 0 1 0 .01 0z",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l7 7-7 7",
  down: "M5 9l7 7 7-7",
  close: "M6 6l12 12M18 6 6 18",
  upload: "M12 16V4M7 9l5-5 5 5M4 15v5h16v-5",
  menu: "M4 6h16M4 12h16M4 18h16",
  person: "M12 3.6a3.8 3.8 0 1 0 .01 0zM4.2 21c.6-7.8 15-7.8 15.6 0",
  settings:
    "M3.6 7.2H12m4.8 0h3.6M3.6 16.8h3.6m4.8 0h8.4M14.4 4.8a2.4 2.4 0 1 0 .01 0zM9.6 14.4a2.4 2.4 0 1 0 .01 0z",
};

/** A decorative line drawing: one of the interface's by `name`, or a larger `picture`, as a path 48 units square. */
export function Icon(props: { name: keyof typeof PATHS } | { picture: string }) {
  const large = "picture" in props;
  return (
    <svg class={large ? "icon large" : "icon"} viewBox={large ? "0 0 48 48" : "0 0 24 24"} aria-hidden="true">
      <path d={large ? props.picture : PATHS[props.name]} />
    </svg>
  );
}
