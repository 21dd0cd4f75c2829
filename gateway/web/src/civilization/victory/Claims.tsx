import { catalogue } from "../../i18n/catalogue";
import type { CivTable } from "../table";
import "./victory.css";

const t = catalogue({
  claims: ["Victory cards: {count} of {needed}", "Cartas de vitória: {count} de {needed}"],
});

export function Star({ filled }: { filled: boolean }) {
  return (
    <svg class="civ-star" data-filled={filled} viewBox="-11 -11 22 22" aria-hidden="true">
      <path d="M0-9.5 2.7-3 9.7-2.5 4.4 2.1 6 8.9 0 5.3-6 8.9-4.4 2.1-9.7-2.5-2.7-3z" />
    </svg>
  );
}

/** A star for each victory card that it takes to win, filled for those claimed. */
export function Claims({ table, seat }: { table: CivTable; seat: number }) {
  const count = table.view.players[seat]?.claims.length ?? 0;
  const needed = table.printed.cards_to_win;
  return (
    <span class="civ-claims" role="img" aria-label={t("claims", { count, needed })}>
      {Array.from({ length: Math.max(count, needed) }, (_, index) => (
        <Star key={index} filled={index < count} />
      ))}
    </span>
  );
}
