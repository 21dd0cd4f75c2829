import { at, borders, hex, idOf, outline } from "./hexes";
import type { Land } from "./spaceContents";

const repeat = (shape: string, ...places: string[]) => places.map((place) => `M${place}${shape}`).join("");

/** Each terrain's motif reaches the rim of the hex, so that it still shows around a piece. */
const MOTIFS: Record<string, { body?: string; light?: string; line?: string }> = {
  grassland: {
    line: repeat("v-6m-2.5 6-2-4.5m7 4.5 2-4.5", "-21-9", "19-12", "-2-22", "0 5", "-18 18", "21 15", "2 30"),
  },
  hills: {
    body: repeat("q12-21 24 0z", "-30-4", "-9-16", "6 3", "-23 19", "-1 24"),
    light: repeat("q6-10.5 12-10.5q-6 3-7 10.5z", "-30-4", "-9-16", "6 3", "-23 19", "-1 24"),
  },
  forest: {
    body: repeat(
      "l5.5 8h-2.5l4.5 7h-6v3h-3v-3h-6l4.5-7h-2.5z",
      "0-35",
      "-22-21",
      "22-21",
      "-8-13",
      "9-7",
      "-24 1",
      "24 1",
      "-9 12",
      "8 15",
    ),
  },
  desert: {
    line: `${repeat("q7-7 14-2t12 0", "-27-12", "3 15", "-19 24")}M21-3v-17m-5 4v5h5m5-7v5h-5M-22 10v-10m-3.5 2v4h3.5`,
  },
  mountains: {
    body: repeat("l15 25h-30z", "0-33", "-17-9", "17-7", "0 5"),
    light: repeat("l5.4 9-3.4-2-2 3-2.4-3-3 2z", "0-33", "-17-9", "17-7", "0 5"),
  },
  water: { line: repeat("q3.5-4 7 0t7 0t7 0", "-17-17", "3-3", "-26 5", "-7 20") },
  natural_wonder: {
    light: repeat("q1 5 5 6q-4 1-5 6q-1-5-5-6q4-1 5-6z", "0-37", "-26-20", "26-20", "-26 8", "26 8", "0 25"),
  },
};

const HEX = hex();

export function Ground({ terrain }: { terrain: string }) {
  const { body, light, line } = MOTIFS[terrain] ?? {};
  return (
    <g class={`civ-ground ${terrain}`}>
      <path class="soil" d={HEX} />
      {body && <path class="body" d={body} />}
      {light && <path class="light" d={light} />}
      {line && <path class="line" d={line} />}
    </g>
  );
}

export function Terrain({ lands }: { lands: Land[] }) {
  return (
    <g>
      <path class="civ-coast" d={outline(lands.map((land) => land.space))} />
      {lands.map((land) => (
        <g key={idOf(land.space)} transform={at(land.space)}>
          <Ground terrain={land.terrain} />
        </g>
      ))}
      <path
        class="civ-tile-border"
        d={borders(new Map(lands.map((land) => [idOf(land.space), land.tile])))}
      />
    </g>
  );
}
