// Each seat has both a colour and a shape, so that either alone tells seats apart.
const SEAT_STYLES = [
  { colour: "#d1382c", shape: "M0-1A1 1 0 1 1 0 1A1 1 0 1 1 0-1z" },
  { colour: "#2569d0", shape: "M-.85-.85H.85V.85H-.85z" },
  { colour: "#e9a400", shape: "M0-1.05 1.1.85H-1.1z" },
  { colour: "#8d45c2", shape: "M0-1.15 1.15 0 0 1.15-1.15 0z" },
  { colour: "#0b8a74", shape: "M0-1.05 1.05-.3.65.95H-.65L-1.05-.3z" },
  { colour: "#d6549a", shape: "M-.4-1H.4V-.4H1V.4H.4V1H-.4V.4H-1V-.4H-.4z" },
] as const;

/** The shape is an SVG path of about radius 1 around the origin. */
export function seatStyle(seat: number): { colour: string; shape: string } {
  return SEAT_STYLES[seat % SEAT_STYLES.length] ?? SEAT_STYLES[0];
}

export function Seat({ seat, name }: { seat: number; name?: string }) {
  const { colour, shape } = seatStyle(seat);
  return (
    <span class="seat">
      <svg viewBox="-1.25 -1.25 2.5 2.5" aria-hidden="true">
        <path d={shape} fill={colour} stroke="currentColor" stroke-width="0.12" />
      </svg>
      {name && <bdi>{name}</bdi>}
    </span>
  );
}
