import { nameOf } from "../../i18n/phrases";
import { seatStyle } from "../../ui/Seat";
import type { CivTable } from "../table";
import { at, hex } from "./hexes";
import { Badge, Barbarian, City, FigurePiece, Home, Token } from "./pieces";
import { figureId, type SpaceContents } from "./spaceContents";

const offset = (x: number, y: number, scale = 1) => `translate(${x} ${y}) scale(${scale})`;

const CLAIM = hex(37);

interface Props {
  contents: SpaceContents;
  table: CivTable;
  /** The id of the figure that the decision is about. */
  active?: string;
}

/** Everything on one space. The main piece takes the centre, and the rest go in the corners. */
export function Contents({ contents, table, active }: Props) {
  const { land, city, token, wonder, barbarians, figures } = contents;
  const holder = (city ?? token)?.seat;
  const landmark = land.fort
    ? "fort"
    : land.city_state
      ? "city_state"
      : land.natural_wonder && "natural_wonder";
  const feature = landmark || land.resource;
  const covered = holder !== undefined || barbarians.length > 0;
  const namedId = land.city_state || land.natural_wonder;
  const named = namedId && !covered ? table.entry(namedId) : undefined;
  const kind = named?.type ?? named?.resource;
  const alone = !covered && !feature;
  const gap = Math.min(25, 40 / Math.max(1, figures.length - 1));
  const shift = figures.length === 1 && !alone ? 16 : 0;
  const scale = figures.length > 2 ? 0.8 : alone && figures.length === 1 ? 1.3 : 1;
  return (
    <g transform={at(land.space)}>
      {holder !== undefined && <path class="civ-claim" d={CLAIM} stroke={seatStyle(holder).colour} />}
      {land.barbarian && (
        <g transform={alone && !figures.length ? undefined : offset(-21, -16)}>
          <Home letter={land.barbarian} />
        </g>
      )}
      {city && <City {...city} />}
      {token && <Token {...token} />}
      {feature && (
        <g transform={covered ? offset(-24, 10) : offset(0, named ? -4 : 0)}>
          <Badge id={feature} radius={covered ? 9.5 : landmark ? 19 : 15} />
        </g>
      )}
      {kind && (
        <g transform={offset(18, -17)}>
          <Badge id={kind} radius={9} />
        </g>
      )}
      {named && <Caption name={nameOf(named)} />}
      {wonder && (
        <g transform={offset(21, -17)}>
          <Badge id="wonder" radius={11} />
        </g>
      )}
      {barbarians.map((letter, index) => (
        <g key={letter} transform={offset((index - (barbarians.length - 1) / 2) * 20, 0)}>
          <Barbarian letter={letter} />
        </g>
      ))}
      {figures.map((figure, index) => (
        <g
          key={figureId(figure)}
          transform={offset(shift + (index - (figures.length - 1) / 2) * gap, alone ? 2 : 17, scale)}
        >
          <FigurePiece figure={figure} active={figureId(figure) === active} />
        </g>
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
