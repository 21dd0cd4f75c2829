import { catalogue } from "../../i18n/catalogue";

const t = catalogue({
  pairings: ["Print the pairings", "Imprimir os emparelhamentos"],
  cross: ["Print the cross-table", "Imprimir o quadro de resultados"],
});

/** Up to this many entrants, the whole field is quick to read and takes few pages. */
export const SMALL_FIELD = 200;

/** In a large field, a link leads to the group in sight. The page itself offers all groups. */
export const groupToPrint = (entrants: number, group?: number) =>
  entrants > SMALL_FIELD ? group : undefined;

export const PARTS = ["tables", "names", "cross"] as const;
export type Part = (typeof PARTS)[number];

export interface PrintChoice {
  parts: readonly Part[];
  round?: number;
  group?: number;
}

export function printAddress(id: string, { parts, round, group }: PrintChoice): string {
  const query = [`show=${parts.join(",")}`, round && `round=${round}`, group && `group=${group}`];
  return `/tournaments/${id}/print?${query.filter(Boolean).join("&")}`;
}

/** Leads to a round's pairings, or to its draft. Groups are printed with all their rounds. */
export function PrintLink({ id, ...scope }: { id: string; round?: number; group?: number }) {
  return (
    <a class="button" href={printAddress(id, { parts: ["tables", "names"], ...scope })}>
      {t("pairings")}
    </a>
  );
}

export function PrintCrossTableLink({ id, group }: { id: string; group?: number }) {
  return (
    <a class="button" href={printAddress(id, { parts: ["cross"], group })}>
      {t("cross")}
    </a>
  );
}
