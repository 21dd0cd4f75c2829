// Parses what `linkTo` writes. It checks only that the position can be drawn, and the server validates the rest.

import { catalogue } from "../i18n/catalogue";
import { hexOf, layoutOf, type Printed } from "../rail/map/board";
import type { Position } from "./link";

const t = catalogue({
  long: ["It is longer than {most} characters.", "Tem mais de {most} caracteres."],
  missing: [
    "It has no “{value}” part. It may have been cut short.",
    "Falta a parte «{value}». Pode ter sido cortada.",
  ],
  title: ["There is no rail title “{value}”.", "Não existe o jogo de comboios «{value}»."],
  phase: ["There is no phase “{value}”.", "Não existe a fase «{value}»."],
  corporation: ["There is no corporation “{value}”.", "Não existe a companhia «{value}»."],
  train: ["There is no train “{value}”.", "Não existe o comboio «{value}»."],
  trains: ["It has more than {most} trains.", "Tem mais de {most} comboios."],
  tile: ["“{value}” is not a tile that fits its hex.", "«{value}» não é uma peça que caiba no seu hexágono."],
  token: [
    "“{value}” is not a token in a city with room.",
    "«{value}» não é um marcador numa cidade com lugar.",
  ],
});

/** The route service's limit, as docs/routes.md states it. */
export const MAX_TRAINS = 8;
const MAX_LINK_LENGTH = 4000;

export class BadLink extends Error {}

export const tokenOwners = ({ charters, markers }: Printed) => [
  ...charters.map((charter) => charter.token_owner).filter((owner) => !markers.includes(owner)),
  ...markers,
];

export function emptyPosition(printed: Printed): Position {
  const tokens = printed.charters.flatMap(({ home, token_owner }) =>
    hexOf(printed, home)?.face.stops.length === 1 ? [{ hex: home, city: 0, owner: token_owner }] : [],
  );
  const trains = printed.trains.slice(0, 1).map((train) => train.id);
  return {
    title: printed.title,
    phase: printed.phases[0]?.id ?? "",
    corporation: tokens[0]?.owner ?? "",
    trains,
    tiles: {},
    tokens,
  };
}

function refuse(key: Parameters<typeof t>[0], value = "", most = 0): never {
  throw new BadLink(t(key, { value: value.slice(0, 24), most }));
}

export function readLink(printed: Printed, fragment: string): Position {
  if (fragment.length > MAX_LINK_LENGTH) refuse("long", "", MAX_LINK_LENGTH);
  const parts = new URLSearchParams(fragment);
  const title = parts.get("title") ?? printed.title;
  if (title !== printed.title) refuse("title", title);
  if ([...parts.keys()].every((name) => name === "title")) return emptyPosition(printed);
  const part = (name: string) => parts.get(name) ?? refuse("missing", name);
  const items = (name: string) => part(name).split(",").filter(Boolean);
  const known = (kind: "phase" | "corporation" | "train", among: { id: string }[], id: string) =>
    among.some((each) => each.id === id) ? id : refuse(kind, id);

  const position: Position = {
    title: printed.title,
    phase: known("phase", printed.phases, part("phase")),
    corporation: known("corporation", printed.charters, part("corporation")),
    trains: items("trains").map((train) => known("train", printed.trains, train)),
    tiles: {},
    tokens: [],
  };
  if (position.trains.length > MAX_TRAINS) refuse("trains", "", MAX_TRAINS);
  for (const item of items("tiles")) {
    const [id = "", ...lay] = item.split("-");
    if (!hexOf(printed, id)?.lays.includes(lay.join("/")) || position.tiles[id]) refuse("tile", item);
    position.tiles[id] = lay.join("/");
  }
  for (const item of items("tokens")) {
    const [, id = "", index, owner = ""] = item.match(/^(\w+)-(\d)-(.+)$/) ?? [];
    const [hex, city] = [hexOf(printed, id), Number(index)];
    const slots = (hex && layoutOf(printed, hex, position.tiles[id]).stops[city]?.slots) ?? 0;
    const taken = position.tokens.filter((token) => token.hex === id && token.city === city).length;
    if (taken >= slots || !tokenOwners(printed).includes(owner)) refuse("token", item);
    position.tokens.push({ hex: id, city, owner });
  }
  return position;
}
