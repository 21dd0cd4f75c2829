import type { Schema } from "../../api/types";
import { idOf, type Space } from "./hexes";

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

export function contentsBySpace(view: Schema<"civilization.v1.View">): Map<string, SpaceContents> {
  const spaces = new Map(view.lands.map((land) => [idOf(land.space), emptySpace({ ...land })]));
  const at = (space: Space | undefined) => space && spaces.get(idOf(space));
  const put = (space: Space, part: Partial<SpaceContents>) => Object.assign(at(space) ?? {}, part);
  for (const { space, resource } of view.resources) Object.assign(at(space)?.land ?? {}, { resource });
  for (const { space, wonder } of view.wonders) put(space, { wonder });
  for (const { space, letter } of view.barbarians) at(space)?.barbarians.push(letter);
  view.players.forEach(({ cities, tokens, figures }, seat) => {
    for (const city of cities) put(city.space, { city: { ...city, seat } });
    for (const token of tokens) put(token.space, { token: { ...token, seat } });
    for (const { space, figure } of figures) at(space)?.figures.push(figure);
  });
  return spaces;
}
