import type { Schema } from "../../api/types";
import { idOf, type Space } from "./hexes";

export type View = Schema<"civilization.v1.View">;
export type Land = Schema<"civilization.v1.Land">;
export type Figure = Schema<"civilization.v1.Figure">;

/** A space with everything on it. */
export interface SpaceContents {
  land: Land;
  city?: { seat: number; capital: boolean; mature: boolean };
  token?: { seat: number; reinforced: boolean; district: string };
  wonder?: string;
  barbarians: string[];
  figures: Figure[];
}

export const figureId = ({ seat, kind, number }: Figure) => `${seat}/${kind}/${number}`;

export const emptySpace = (land: Land): SpaceContents => ({ land, barbarians: [], figures: [] });

export function contentsBySpace(view: View): Map<string, SpaceContents> {
  const spaces = new Map(view.lands.map((land) => [idOf(land.space), emptySpace({ ...land })]));
  function put(space: Space | undefined, change: (contents: SpaceContents) => unknown) {
    const contents = space && spaces.get(idOf(space));
    if (contents) change(contents);
  }
  for (const { space, resource } of view.resources)
    put(space, (contents) => Object.assign(contents.land, { resource }));
  for (const { space, wonder } of view.wonders) put(space, (contents) => Object.assign(contents, { wonder }));
  for (const { space, letter } of view.barbarians) put(space, (contents) => contents.barbarians.push(letter));
  view.players.forEach(({ cities, tokens, figures }, seat) => {
    for (const city of cities)
      put(city.space, (contents) => Object.assign(contents, { city: { ...city, seat } }));
    for (const token of tokens)
      put(token.space, (contents) => Object.assign(contents, { token: { ...token, seat } }));
    for (const { space, figure } of figures) put(space, (contents) => contents.figures.push(figure));
  });
  return spaces;
}
