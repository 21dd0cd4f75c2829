import { catalogue } from "../../i18n/catalogue";
import { Player } from "../pieces";
import { useTable } from "../table";
import { term } from "../terms";

const t = catalogue({
  committed: ["{committed} in bids, {free} free", "{committed} em licitações, {free} livres"],
  certificates: ["{held} of {limit} certificates", "{held} de {limit} certificados"],
});

/** What each player has to spend, in the order of play. */
export function PlayerCash() {
  const { view, game, money } = useTable();
  return (
    <ol class="rail-player-cash" aria-label={term("players")}>
      {view.players.map(({ cash, committed, certificates, certificate_limit, privates }, seat) => (
        <li key={seat} aria-current={game.to_act.includes(seat) ? "true" : undefined}>
          <div>
            <Player seat={seat} />
            <b>{money(cash)}</b>
          </div>
          <small class="faint">
            {[
              view.auction
                ? t("committed", { committed: money(committed), free: money(cash - committed) })
                : t("certificates", { held: certificates, limit: certificate_limit }),
              ...privates,
              ...(!view.auction && view.priority === seat ? [term("priority")] : []),
            ].join(" · ")}
          </small>
        </li>
      ))}
    </ol>
  );
}
