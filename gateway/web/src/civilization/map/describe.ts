import { catalogue } from "../../i18n/catalogue";
import { nameOf, textOf } from "../../i18n/phrases";
import type { CivTable } from "../table";
import type { SpaceContents } from "./spaceContents";

const t = catalogue({
  mature: ["{name}, mature", "{name}, madura"],
  reinforced: ["{name}, reinforced", "{name}, com reforço"],
  home: ["home of barbarian {letter}", "origem do bárbaro {letter}"],
  returns: ["It returns here once defeated.", "Regressa aqui depois de derrotado."],
  capitalTile: ["On a capital tile.", "Num ladrilho de capital."],
});

export interface Description {
  icon: string;
  name: string;
  text: string;
  seat?: number;
}

export function descriptionOf(table: CivTable, id: string): Description {
  const entry = table.entry(id);
  return { icon: entry.icon, name: nameOf(entry), text: textOf(entry) };
}

/** Describes a space's contents, pieces first and terrain last. */
export function describe(contents: SpaceContents | undefined, table: CivTable): Description[] {
  const entry = (id: string) => descriptionOf(table, id);
  if (!contents) return [entry("vacant")];
  const { land, city, token, wonder } = contents;
  const entries: Description[] = [];
  const add = (base: Description, more: Partial<Description> = {}) => entries.push({ ...base, ...more });
  if (city) {
    const base = entry(city.capital ? "capital" : "city");
    add(base, { seat: city.seat, name: city.mature ? t("mature", { name: base.name }) : base.name });
  }
  if (token) {
    const base = entry(token.district || "token");
    add(base, {
      seat: token.seat,
      name: token.reinforced ? t("reinforced", { name: base.name }) : base.name,
    });
  }
  if (wonder) add(entry(wonder));
  for (const letter of contents.barbarians)
    add(entry("barbarian"), { name: `${entry("barbarian").name} ${letter}` });
  for (const figure of contents.figures) {
    const { kind, seat } = figure;
    const alike = contents.figures.filter((other) => other.kind === kind && other.seat === seat);
    const times = alike.length > 1 ? ` × ${alike.length}` : "";
    if (figure === alike[0]) add(entry(kind), { seat, name: entry(kind).name + times });
  }
  if (land.fort) add(entry("fort"));
  if (land.city_state) {
    add(entry(land.city_state));
    add(entry("city_state"), { icon: table.entry(land.city_state).type ?? "city_state" });
  }
  if (land.natural_wonder) add(entry(land.natural_wonder));
  if (land.resource) add(entry(land.resource));
  if (land.barbarian)
    add({ icon: "barbarian_spawn", name: t("home", { letter: land.barbarian }), text: t("returns") });
  const terrain = entry(land.terrain);
  add(terrain, land.capital_tile ? { text: `${terrain.text} ${t("capitalTile")}` } : {});
  return entries;
}

export function summary(entries: Description[], names: string[]): string {
  return entries.map(({ name, seat }) => (seat === undefined ? name : `${name} (${names[seat]})`)).join(", ");
}
