// A train on a bridge, in one of several landscapes. A rail title needs no picture of its own.
import type { ComponentChildren } from "preact";

interface Landscape {
  /** From the top down. */
  sky: [string, string, string];
  /** From far to near. */
  ground: [string, string];
  engine: string;
  carriage: string;
  horizon: ComponentChildren;
}

const firs = (fill: string, ...places: [number, number][]) =>
  places.map(([x, y]) => <path key={x} d={`M${x} ${y}h-13l9-14h-5l9-17 9 17h-5l9 14z`} fill={fill} />);

const LANDSCAPES: [Landscape, ...Landscape[]] = [
  {
    sky: ["#a9cfdc", "#c6dfe0", "#e6eedc"],
    ground: ["#b5793a", "#7e5a30"],
    engine: "#22304a",
    carriage: "#2f6150",
    horizon: (
      <>
        <path d="M0 96q50-44 120-14t130-6 120 10 110-12v80H0z" fill="#86a5ac" />
        <path d="M0 120q80-30 170-6t170-4 140 4v50H0z" fill="#6f8f6a" />
        <g fill="#9c4631">
          <path d="M372 140v-32l18-12v12l18-12v12l18-12v44zM430 140l3-76h8l3 76z" />
          <path d="M378 120h44" stroke="#f6e7bd" stroke-width="9" stroke-dasharray="6 6" />
        </g>
        <path
          d="M436 58q-4-14 12-16t22-12"
          fill="none"
          stroke="#fff"
          stroke-width="7"
          stroke-linecap="round"
        />
        <circle cx="346" cy="128" r="14" fill="#d9822f" />
        <circle cx="464" cy="126" r="16" fill="#c4542e" />
      </>
    ),
  },
  {
    sky: ["#27355c", "#3b4d7a", "#5c6f9b"],
    ground: ["#dfe8f0", "#b4c5d8"],
    engine: "#141b2c",
    carriage: "#7c2f3c",
    horizon: (
      <>
        <circle cx="420" cy="44" r="18" fill="#f7f1d6" />
        <path d="m-10 150 70-84 50 46 56-40 70 58 96-74 58 56 40-28 60 66z" fill="#8fa1c2" />
        <path d="m60 66 22 20-14-2-9 9-6-9-10 2zM332 56l25 24-16-4-10 11-9-11-18 2z" fill="#f4f7fb" />
        {firs("#1f4046", [372, 142], [402, 138], [432, 142], [462, 136])}
      </>
    ),
  },
  {
    sky: ["#f3cfd0", "#f7dcd2", "#fbead6"],
    ground: ["#5f9469", "#3f7358"],
    engine: "#2b2733",
    carriage: "#35568c",
    horizon: (
      <>
        <circle cx="330" cy="98" r="30" fill="#ec8a6c" />
        <path
          d="M-10 116q40-74 84-30 34-50 84 4 30-14 60 26zM340 116q26-34 52-12 30-46 98 12z"
          fill="#7f8fb0"
        />
        <path d="M0 114h480v50H0z" fill="#6fa9bf" />
        <path d="M310 121h44M322 128h24M380 124h20" stroke="#fbead6" stroke-width="2" />
        <path d="M440 144v-26l-14-16M440 122l14-20" fill="none" stroke="#4a3430" stroke-width="5" />
        <g fill="#f6a9bd">
          <circle cx="420" cy="98" r="16" />
          <circle cx="440" cy="86" r="19" />
          <circle cx="461" cy="98" r="15" />
        </g>
      </>
    ),
  },
  {
    sky: ["#f4dca6", "#f2c987", "#eeb06c"],
    ground: ["#7d8b45", "#55703f"],
    engine: "#1d332c",
    carriage: "#8f3a28",
    horizon: (
      <>
        <circle cx="372" cy="104" r="44" fill="#fdf3d3" />
        <path d="M0 128q70-20 150-6t170-2 160 4v80H0z" fill="#c5934a" />
        <path d="M404 140V84l9-10V60l9-9 9 9v14l9 10v56zM440 140v-24l14-8 14 8v24z" fill="#8f3a28" />
        <path d="M419 64h6v7h-6zM416 124h12v16h-12z" fill="#f4dca6" />
      </>
    ),
  },
];

/** A checksum of the id picks the landscape, so that installing a title changes no other's picture. */
function landscapeOf(title: string): Landscape {
  const sum = [...title].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  return LANDSCAPES[sum % LANDSCAPES.length] ?? LANDSCAPES[0];
}

export function RailArt({ title }: { title: string }) {
  const { sky, ground, engine, carriage, horizon } = landscapeOf(title);
  return (
    <>
      <path d="M0 0h480v200H0z" fill={sky[0]} />
      <path d="M0 62h480v90H0z" fill={sky[1]} />
      <path d="M0 102h480v60H0z" fill={sky[2]} />
      {horizon}
      <path d="M0 144q120-10 240-5t240-2v63H0z" fill={ground[0]} />
      <path d="M0 172h480v28H0z" fill={ground[1]} />
      <path d="M300 150q-40 14-6 24t-22 26h84q34-20-10-30t-24-20z" fill="#7db5c4" />
      <g fill="#fffaf0">
        <circle cx="276" cy="62" r="10" />
        <circle cx="256" cy="50" r="15" />
        <circle cx="228" cy="42" r="19" />
        <circle cx="200" cy="42" r="14" />
        <circle cx="168" cy="36" r="10" opacity=".7" />
        <circle cx="144" cy="36" r="6" opacity=".5" />
      </g>
      <g stroke="#3d2c20" fill="none">
        <path d="M0 156h480" stroke-width="3" />
        <path d="M0 160h480" stroke-width="5" stroke-dasharray="5 7" />
        <path d="m256 160 14 40 14-40 14 40 14-40 14 40 14-40 14 40 14-40M262 178h100" stroke-width="2.5" />
      </g>
      <path d="M14 106h92v36H14z" fill={carriage} />
      <path d="M22 120h80" stroke="#f4dca6" stroke-width="12" stroke-dasharray="10 6" />
      <g fill={engine}>
        <path d="M10 107q50-14 100 0zM100 138h200v5H100zM114 118h6q18-14 38 0h6v24h-50zM166 88h46v6h-4v48h-36V94h-6z" />
        <rect x="200" y="106" width="100" height="30" rx="10" />
        <path d="M276 108V94l-8-12 4-6h18l4 6-8 12v14zM222 108v-8a7 7 0 0 1 14 0v8zM250 108v-6a5 5 0 0 1 10 0v6zM296 134l24 19h-24zM292 96h12v11h-12z" />
      </g>
      <path
        d="M180 99h20v15h-20zM302 98h4v7h-4zM216 106h2.5v30H216zM242 106h2.5v30H242zM268 106h2.5v30H268z"
        fill="#f2c766"
      />
      <g fill={carriage} stroke={engine} stroke-width="3">
        {[28, 44, 78, 94, 126, 152, 268, 286].map((x) => (
          <circle key={x} cx={x} cy="147" r="6" />
        ))}
        {[196, 232].map((x) => (
          <circle key={x} cx={x} cy="138" r="15" />
        ))}
      </g>
      <path d="M196 143h36l36-8" fill="none" stroke="#f4dca6" stroke-width="3" stroke-linecap="round" />
    </>
  );
}
