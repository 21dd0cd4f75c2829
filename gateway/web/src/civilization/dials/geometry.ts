/** The point at `radius` from the centre, `turns` of a full circle clockwise from the top. */
export function polar(radius: number, turns: number): { x: number; y: number } {
  const angle = turns * 2 * Math.PI;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

/** One of `count` equal parts of a ring, as a path. Part 0 is centred on the top. */
export function sector(inner: number, outer: number, index: number, count: number): string {
  const at = (radius: number, side: number) => {
    const { x, y } = polar(radius, (index + side / 2) / count);
    return `${x} ${y}`;
  };
  return `M${at(outer, -1)}A${outer} ${outer} 0 0 1 ${at(outer, 1)}L${at(inner, 1)}A${inner} ${inner} 0 0 0 ${at(inner, -1)}z`;
}
