import { catalogue } from "../../i18n/catalogue";
import { Seat } from "../../ui/Seat";
import { Chip } from "../cards/Card";
import type { CivTable } from "../table";
import { Claims } from "../victory/Claims";
import "./players.css";

const t = catalogue({
  setUp: ["Making the map", "A montar o mapa"],
  round: ["Round {round}", "Ronda {round}"],
  limited: ["Round {round} of {last}", "Ronda {round} de {last}"],
  next: ["Then", "Depois"],
});

/** The round, the next events and each player's claims, shown above the map. */
export function Summary({ table }: { table: CivTable }) {
  const { round, round_limit: last, next_events, turn, finished } = table.view;
  return (
    <div class="civ-summary">
      <b>{round === 0 ? t("setUp") : t(last ? "limited" : "round", { round, last })}</b>
      {round > 0 && !finished && (
        <span class="civ-next">
          <span class="faint">{t("next")}</span>
          {next_events.map((id) => (
            <Chip key={id} table={table} id={id} />
          ))}
        </span>
      )}
      <ul>
        {table.names.map((name, seat) => (
          <li key={seat} aria-current={seat === turn}>
            <Seat seat={seat} name={name} />
            <Claims table={table} seat={seat} />
          </li>
        ))}
      </ul>
    </div>
  );
}
