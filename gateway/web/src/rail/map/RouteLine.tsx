import "./drawing.css";

// A position has up to eight trains. Each has a pattern as well as a colour.
const COLOURS = ["#e0162b", "#1266e3", "#a21fd0", "#e56b00", "#008f86", "#e3339a", "#5c7f00", "#5a4bd6"];
const DASHES = ["0 999", "7 6", "0.1 6", "9 5 0.1 5", "99 0", "2 12", "16 7", "0.1 4 0.1 12"];

/** The line of the train at `index` among its corporation's. */
export function RouteLine({ path, index }: { path: string; index: number }) {
  return (
    <g class="map-route">
      <path d={path} stroke="#fff" stroke-width={13} />
      <path d={path} stroke={COLOURS[index % COLOURS.length]} stroke-width={10} />
      {index > 0 && (
        <path
          d={path}
          stroke="#fff"
          stroke-width={3}
          stroke-linecap="round"
          stroke-dasharray={DASHES[index % DASHES.length]}
        />
      )}
    </g>
  );
}

export function RouteSwatch({ index }: { index: number }) {
  return (
    <svg class="map-drawing" aria-hidden="true" width={34} height={14} viewBox="0 -7 34 14">
      <RouteLine path="M0 0H34" index={index} />
    </svg>
  );
}
