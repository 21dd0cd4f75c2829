import { catalogue } from "../../i18n/catalogue";

const t = catalogue({
  pairings: ["Print the pairings", "Imprimir os emparelhamentos"],
  cross: ["Print the cross-table", "Imprimir o quadro de resultados"],
});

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
export function PrintLink({ id, round }: { id: string; round?: number }) {
  return (
    <a class="button" href={printAddress(id, { parts: ["tables", "names"], round })}>
      {t("pairings")}
    </a>
  );
}

export function PrintCrossTableLink({ id }: { id: string }) {
  return (
    <a class="button" href={printAddress(id, { parts: ["cross"] })}>
      {t("cross")}
    </a>
  );
}
