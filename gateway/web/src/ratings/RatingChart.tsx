import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { formatTime } from "../i18n/formats";
import { useNarrow } from "../ui/hooks";
import { tenths } from "./shared";

const t = catalogue({
  chart: [
    "The rating game by game, from {first} to {last}",
    "A pontuação partida a partida, de {first} a {last}",
  ],
});

const HEIGHT = 220;
const MARGIN = { left: 34, right: 8, top: 10, bottom: 26 };
const MAX_DOTS = 60;

/** Round axis ticks that span the values, in about four steps. */
function ticksFor(values: number[]): number[] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const step = [1, 2, 5, 10].find((each) => high - low <= 4 * each) ?? 20;
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first);
  return Array.from({ length: count + 1 }, (_, index) => (first + index) * step);
}

/** `games` are oldest first, and evenly spaced. */
export function RatingChart({
  games,
  fromTheStart,
}: {
  games: Schema<"ratings.v1.RatedGame">[];
  fromTheStart: boolean;
}) {
  const width = useNarrow() ? 330 : 700;
  const values = [...(fromTheStart ? [0] : []), ...games.map((game) => game.rating.ordinal)];
  const ticks = ticksFor(values);
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const [right, foot] = [width - MARGIN.right, HEIGHT - MARGIN.bottom];
  const x = (index: number) => MARGIN.left + ((right - MARGIN.left) * index) / (values.length - 1);
  const y = (value: number) => foot - ((foot - MARGIN.top) * (value - low)) / (high - low);
  const [first, last] = [games[0], games.at(-1)];
  const label = t("chart", { first: tenths(values[0] ?? 0), last: tenths(values.at(-1) ?? 0) });
  return (
    <svg class="rating-chart" role="img" aria-label={label} viewBox={`0 0 ${width} ${HEIGHT}`}>
      {ticks.map((tick) => (
        <g key={tick}>
          <line x1={MARGIN.left} x2={right} y1={y(tick)} y2={y(tick)} />
          <text x={MARGIN.left - 8} y={y(tick) + 4} text-anchor="end">
            {tick}
          </text>
        </g>
      ))}
      <polyline points={values.map((value, index) => `${x(index)},${y(value)}`).join(" ")} />
      {values.length <= MAX_DOTS &&
        values.map((value, index) => <circle key={index} cx={x(index)} cy={y(value)} r={3.5} />)}
      <text x={MARGIN.left} y={HEIGHT - 5}>
        {first && first !== last && formatTime(first.finished_at)}
      </text>
      <text x={right} y={HEIGHT - 5} text-anchor="end">
        {last && formatTime(last.finished_at)}
      </text>
    </svg>
  );
}
