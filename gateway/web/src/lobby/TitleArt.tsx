const hexagon = (x: number, y: number) => `M${x - 40} ${y}l20-14h40l20 14-20 14h-40z`;

function RailArt() {
  return (
    <>
      <path d="M0 0h480v200H0z" fill="#f4dca6" />
      <path d="M0 62h480v90H0z" fill="#f2c987" />
      <path d="M0 102h480v60H0z" fill="#eeb06c" />
      <circle cx="372" cy="104" r="44" fill="#fdf3d3" />
      <path d="M0 128q70-20 150-6t170-2 160 4v80H0z" fill="#c5934a" />
      <g fill="#8f3a28">
        <path d="M404 140V84l9-10V60l9-9 9 9v14l9 10v56zM440 140v-24l14-8 14 8v24z" />
        <path d="M419 64h6v7h-6zM416 124h12v16h-12z" fill="#f4dca6" />
      </g>
      <path d="M0 144q120-10 240-5t240-2v63H0z" fill="#7d8b45" />
      <path d="M0 172h480v28H0z" fill="#55703f" />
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
      <path d="M14 106h92v36H14z" fill="#8f3a28" />
      <path d="M22 120h80" stroke="#f4dca6" stroke-width="12" stroke-dasharray="10 6" />
      <g fill="#1d332c">
        <path d="M10 107q50-14 100 0zM100 138h200v5H100zM114 118h6q18-14 38 0h6v24h-50zM166 88h46v6h-4v48h-36V94h-6z" />
        <rect x="200" y="106" width="100" height="30" rx="10" />
        <path d="M276 108V94l-8-12 4-6h18l4 6-8 12v14zM222 108v-8a7 7 0 0 1 14 0v8zM250 108v-6a5 5 0 0 1 10 0v6zM296 134l24 19h-24zM292 96h12v11h-12z" />
      </g>
      <path
        d="M180 99h20v15h-20zM302 98h4v7h-4zM216 106h2.5v30H216zM242 106h2.5v30H242zM268 106h2.5v30H268z"
        fill="#f2c766"
      />
      <g fill="#8f3a28" stroke="#1d332c" stroke-width="3">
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
      {title === "1882" ? <RailArt /> : <CivilizationArt />}
    </svg>
  );
}
