import { titleOf } from "../titles";
import { RailArt } from "./RailArt";

const hexagon = (x: number, y: number) => `M${x - 40} ${y}l20-14h40l20 14-20 14h-40z`;

const LANDS = { g: "#86ad5c", f: "#4d8452", d: "#e2c47c", w: "#4f9bb8", h: "#a9a560" };
const COLUMNS = ["fgw", "gfw", "ggh", "ggg", "ghg", "hgd", "ddw", "dww", "dww"];

function CivilizationArt() {
  return (
    <>
      <path d="M0 0h480v200H0z" fill="#35507a" />
      <path d="M0 36h480v120H0z" fill="#6d6f98" />
      <path d="M0 66h480v90H0z" fill="#c58c94" />
      <path d="M0 96h480v60H0z" fill="#f3b98a" />
      <circle cx="240" cy="104" r="78" fill="#fde3a7" opacity=".3" />
      <circle cx="240" cy="104" r="58" fill="#fde3a7" />
      <path d="m-10 140 62-76 30 34 26-24 66 66z" fill="#414a6b" />
      <path d="m52 64 17 19-11-3-7 8-5-8-9 2zM108 74l13 13-12-2-11-2z" fill="#f5eee6" />
      <path d="M0 128h480v72H0z" fill="#6f9a58" />
      <g stroke="#f8efd4" stroke-width="1.2">
        {COLUMNS.flatMap((column, x) =>
          [...column].map((land, y) => (
            <path
              key={`${x} ${y}`}
              d={hexagon(x * 60, 138 + y * 28 + (x % 2) * 14)}
              fill={LANDS[land as keyof typeof LANDS]}
            />
          )),
        )}
      </g>
      <path d="m384 138 34-42 34 42zM322 142l46-60 46 60z" fill="#e9c377" />
      <path d="m418 96 34 42h-26zM368 82l46 60h-34z" fill="#b98748" />
      <path d="M206 106h68v34h-68z" fill="#7d6a66" />
      <path d="m196 102 44-22 44 22v6h-88zM198 138h84v5h5v6h-94v-6h5z" fill="#fffaf0" />
      <path d="m218 100 22-11 22 11z" fill="#c9553d" />
      <path d="M202 123h78" stroke="#fffaf0" stroke-width="32" stroke-dasharray="7 6.8" />
      {[
        [18, 146],
        [40, 180],
        [60, 186],
        [78, 178],
      ].map(([x, y]) => (
        <path key={x} d={`M${x} ${y}h-10l7-11h-4l7-13 7 13h-4l7 11z`} fill="#234f38" />
      ))}
      <path d="M112 170v-20h5v4h4v-4h5v8h12v-8h5v4h4v-4h5v20h-16v-7h-8v7z" fill="#55505c" />
      <path d="M402 180h36l-7 8h-23z" fill="#553826" />
      <path d="M419 178v-26q16 12 14 26zM416 178v-18l-10 18z" fill="#fffaf0" />
    </>
  );
}

/** A title's picture. It fills its box, and is cropped about its middle. */
export function TitleArt({ title }: { title: string }) {
  return (
    <svg class="lobby-art" viewBox="0 0 480 200" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      {titleOf(title)?.family === "civilization" ? <CivilizationArt /> : <RailArt title={title} />}
    </svg>
  );
}
