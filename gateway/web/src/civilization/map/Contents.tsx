import type { ComponentChildren } from "preact";
import { nameOf } from "../../i18n/phrases";
import { seatStyle } from "../../ui/Seat";
import type { ComponentIndex } from "./describe";
import { at, hex } from "./hexes";
import { Badge, Barbarian, City, FigurePiece, Home, Token } from "./pieces";
import { figureId, type SpaceContents } from "./spaceContents";

function Offset({
  x = 0,
  y = 0,
  scale = 1,
  children,
}: {
  x?: number;
  y?: number;
  scale?: number;
  children: ComponentChildren;
}) {
  return <g transform={`translate(${x} ${y}) scale(${scale})`}>{children}</g>;
}

const CLAIM = hex(37);

interface Props {
  contents: SpaceContents;
  printed: ComponentIndex;
  /** The id of the figure that the decision is about. */
  active?: string;
}

/** Everything on one space. The main piece takes the centre, and the rest go in the corners. */
export function Contents({ contents, printed, active }: Props) {
  const { land, city, token, wonder, barbarians, figures } = contents;
  const holder = (city ?? token)?.seat;
  const landmark = land.fort
    ? "fort"
    : land.city_state
      ? "city_state"
      : land.natural_wonder && "natural_wonder";
  const feature = landmark || land.resource;
  const covered = holder !== undefined || barbarians.length > 0;
  const named = covered ? undefined : printed.get(land.city_state || land.natural_wonder);
  const kind = named?.type ?? named?.resource;
  const alone = !covered && !feature;
  const gap = Math.min(25, 40 / Math.max(1, figures.length - 1));
  return (
    <g transform={at(land.space)}>
      {holder !== undefined && <path class="civ-claim" d={CLAIM} stroke={seatStyle(holder).colour} />}
      {land.barbarian && (
        <Offset x={alone && !figures.length ? 0 : -21} y={alone && !figures.length ? 0 : -16}>
          <Home letter={land.barbarian} />
        </Offset>
      )}
      {city && <City {...city} />}
      {token && <Token {...token} />}
      {feature && (
        <Offset x={covered ? -24 : 0} y={covered ? 10 : named ? -4 : 0}>
          <Badge id={feature} radius={covered ? 9.5 : landmark ? 19 : 15} />
        </Offset>
      )}
      {kind && (
        <Offset x={18} y={-17}>
          <Badge id={kind} radius={9} />
        </Offset>
      )}
      {named && <Caption name={nameOf(named)} />}
      {wonder && (
        <Offset x={21} y={-17}>
          <Badge id="wonder" radius={11} />
        </Offset>
      )}
      {barbarians.map((letter, index) => (
        <Offset key={letter} x={(index - (barbarians.length - 1) / 2) * 20}>
          <Barbarian letter={letter} />
        </Offset>
      ))}
      {figures.map((figure, index) => (
        <Offset
          key={figureId(figure)}
          x={(index - (figures.length - 1) / 2) * gap + (figures.length === 1 && !alone ? 16 : 0)}
          y={alone ? 2 : 17}
          scale={figures.length > 2 ? 0.8 : alone && figures.length === 1 ? 1.3 : 1}
        >
          <FigurePiece figure={figure} active={figureId(figure) === active} />
        </Offset>
      ))}
    </g>
  );
}

/** A long name is squeezed, so that no neighbour or target ring covers its ends. */
function Caption({ name }: { name: string }) {
  return (
    <text
      class="civ-caption"
      y="21"
      textLength={name.length > 10 ? 50 : undefined}
      lengthAdjust="spacingAndGlyphs"
    >
      {name}
    </text>
  );
}
