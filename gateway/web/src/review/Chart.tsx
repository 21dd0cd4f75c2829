import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { Seat, seatStyle } from "../ui/Seat";

const t = catalogue({ goal: ["Goal", "Meta"], round: ["Round {round}", "Ronda {round}"] });

const HEIGHT = 280;
const MARGIN = { top: 16, right: 22, bottom: 28, left: 12 };
const PIXELS = { label: 64, letter: 8, mark: 26, tie: 3 };

/** Four or five round axis ticks that span a range. */
function ticksFor(min: number, max: number): number[] {
  const rough = Math.max(1, (max - min) / 5);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const [from, to] = [Math.floor(min / step), Math.max(1, Math.ceil(max / step))];
  return Array.from({ length: to - from + 1 }, (_, index) => (from + index) * step);
}

interface Props {
  title: string;
  /** Two or more. Their values are by seat. */
  points: { label: string; values: number[] }[];
  names: string[];
  /** The target value. It is given only where the values are small counts. */
  goal?: number;
  format(value: number): string;
}

/** A line for each seat. The legend gives the values under the pointer, and otherwise the last. */
export function Chart({ title, points, names, goal, format }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(320);
  const [hovered, setHovered] = useState<number>();
  // The chart is drawn in pixels, so that its text has the same size on every screen.
  useLayoutEffect(() => {
    const measure = () => setWidth(box.current?.clientWidth || 320);
    const sizes = new ResizeObserver(measure);
    if (box.current) sizes.observe(box.current);
    measure();
    return () => sizes.disconnect();
  }, []);

  const values = points.flatMap((point) => point.values);
  const ticks = ticksFor(Math.min(0, ...values), Math.max(goal ?? 0, ...values));
  const [low = 0, high = 1] = [ticks[0], ticks.at(-1)];
  const last = points.length - 1;
  const left = MARGIN.left + PIXELS.letter * format(high).length;
  const [right, bottom] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const gap = (right - left) / last;
  const x = (index: number) => left + index * gap;
  const y = (value: number) => bottom - ((value - low) / (high - low)) * (bottom - MARGIN.top);
  const every = (pixels: number, index: number) => (last - index) % Math.ceil(pixels / gap) === 0;
  // Lines of equal counts are offset, or they would hide one another.
  const shift = (seat: number) => (goal === undefined ? 0 : (seat - (names.length - 1) / 2) * PIXELS.tie);
  const shown = points[hovered ?? last];

  function point(event: PointerEvent & { currentTarget: Element }) {
    const index = Math.round((event.clientX - event.currentTarget.getBoundingClientRect().left - left) / gap);
    setHovered(Math.min(Math.max(index, 0), last));
  }

  return (
    <div ref={box} class="review-chart">
      <svg
        role="img"
        aria-label={title}
        viewBox={`0 0 ${width} ${HEIGHT}`}
        onPointerMove={point}
        onPointerDown={point}
        onPointerLeave={(event) => event.pointerType === "mouse" && setHovered(undefined)}
      >
        {ticks.map((tick) => (
          <g key={tick}>
            <path class="rule" d={`M${left} ${y(tick)}H${right}`} />
            <text x={left - 10} y={y(tick) + 4} text-anchor="end">
              {format(tick)}
            </text>
          </g>
        ))}
        {points.map(
          ({ label }, index) =>
            every(PIXELS.label, index) && (
              <text key={index} x={x(index)} y={HEIGHT - 6} text-anchor="middle">
                {label}
              </text>
            ),
        )}
        {goal !== undefined && (
          <g>
            <path class="guide" d={`M${left} ${y(goal)}H${right}`} />
            <text x={left + 4} y={y(goal) - 5}>
              {t("goal")}
            </text>
          </g>
        )}
        {hovered !== undefined && <path class="guide" d={`M${x(hovered)} ${MARGIN.top}V${bottom}`} />}
        {names.map((_, seat) => {
          const { colour, shape } = seatStyle(seat);
          const places = points.map(
            (each, index) => `${x(index)},${y(each.values[seat] ?? 0) + shift(seat)}`,
          );
          return (
            <g key={seat}>
              <polyline points={places.join(" ")} stroke={colour} />
              {places.map(
                (place, index) =>
                  (every(PIXELS.mark, index) || index === hovered) && (
                    <path
                      key={index}
                      class="mark"
                      d={shape}
                      fill={colour}
                      transform={`translate(${place}) scale(5)`}
                    />
                  ),
              )}
            </g>
          );
        })}
      </svg>
      <div class="review-legend small">
        <b>{shown && (/^\d/.test(shown.label) ? t("round", { round: shown.label }) : shown.label)}</b>
        {names.map((name, seat) => (
          <span key={seat}>
            <Seat seat={seat} name={name} /> <b>{format(shown?.values[seat] ?? 0)}</b>
          </span>
        ))}
      </div>
    </div>
  );
}
