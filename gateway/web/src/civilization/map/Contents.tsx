import type { ComponentChildren } from "preact";
import { markOf } from "../../ui/Seat";
import { nameOf } from "../../words/phrases";
import type { Printed } from "./describe";
import { at, hex } from "./hexes";
import { Badge, Barbarian, City, Home, Pawn, Token } from "./pieces";
import { figureId, type Spot } from "./spots";

function Put({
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
  spot: Spot;
  printed: Printed;
  /** The id of the figure that the decision is about. */
  active?: string;
}

/** All that lies on a space. The chief thing has the middle, and the rest keep to the corners. */
export function Contents({ spot, printed, active }: Props) {
  const { land, city, token, wonder, barbarians, figures } = spot;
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
      {holder !== undefined && <path class="civ-claim" d={CLAIM} stroke={markOf(holder).colour} />}
      {land.barbarian && (
        <Put x={alone && !figures.length ? 0 : -21} y={alone && !figures.length ? 0 : -16}>
          <Home letter={land.barbarian} />
        </Put>
      )}
      {city && <City {...city} />}
      {token && <Token {...token} />}
      {feature && (
        <Put x={covered ? -24 : 0} y={covered ? 10 : named ? -4 : 0}>
          <Badge id={feature} radius={covered ? 9.5 : landmark ? 19 : 15} />
        </Put>
      )}
      {kind && (
        <Put x={18} y={-17}>
          <Badge id={kind} radius={9} />
        </Put>
      )}
      {named && <Caption name={nameOf(named)} />}
      {wonder && (
        <Put x={21} y={-17}>
          <Badge id="wonder" radius={11} />
        </Put>
      )}
      {barbarians.map((letter, index) => (
        <Put key={letter} x={(index - (barbarians.length - 1) / 2) * 20}>
          <Barbarian letter={letter} />
        </Put>
      ))}
      {figures.map((figure, index) => (
        <Put
          key={figureId(figure)}
          x={(index - (figures.length - 1) / 2) * gap + (figures.length === 1 && !alone ? 16 : 0)}
          y={alone ? 2 : 17}
          scale={figures.length > 2 ? 0.8 : alone && figures.length === 1 ? 1.3 : 1}
        >
          <Pawn figure={figure} active={figureId(figure) === active} />
        </Put>
      ))}
    </g>
  );
}

/** A long name is squeezed, so that neither a neighbour nor the ring of a lit space covers its ends. */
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
