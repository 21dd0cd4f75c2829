import type { Schema } from "../../api/types";
import { idOf, type Space } from "./hexes";

export type View = Schema<"civilization.v1.View">;
export type Land = Schema<"civilization.v1.Land">;
export type Figure = Schema<"civilization.v1.Figure">;

/** A space with all that is on it. */
export interface Spot {
  land: Land;
  city?: { seat: number; capital: boolean; mature: boolean };
  token?: { seat: number; reinforced: boolean; district: string };
  wonder?: string;
  barbarians: string[];
  figures: Figure[];
}

export const figureId = ({ seat, kind, number }: Figure) => `${seat}/${kind}/${number}`;

export const bare = (land: Land): Spot => ({ land, barbarians: [], figures: [] });

/** By the id of each space. */
export function spotsOf(view: View): Map<string, Spot> {
  const spots = new Map(view.lands.map((land) => [idOf(land.space), bare({ ...land })]));
  function put(space: Space | undefined, change: (spot: Spot) => unknown) {
    const spot = space && spots.get(idOf(space));
    if (spot) change(spot);
  }
  for (const { space, resource } of view.resources)
    put(space, (spot) => Object.assign(spot.land, { resource }));
  for (const { space, wonder } of view.wonders) put(space, (spot) => Object.assign(spot, { wonder }));
  for (const { space, letter } of view.barbarians) put(space, (spot) => spot.barbarians.push(letter));
  view.players.forEach(({ cities, tokens, figures }, seat) => {
    for (const city of cities) put(city.space, (spot) => Object.assign(spot, { city: { ...city, seat } }));
    for (const token of tokens)
      put(token.space, (spot) => Object.assign(spot, { token: { ...token, seat } }));
    for (const { space, figure } of figures) put(space, (spot) => spot.figures.push(figure));
  });
  return spots;
}
