import type { Schema } from "../../api/types";
import { subjectOf } from "../../game/moves";
import { catalogue } from "../../i18n/catalogue";
import { CorporationBadge, Notes, Player, Stat } from "../pieces";
import { byId, ofKind, useTable } from "../table";
import { Card } from "./Card";
import { PlayerCash } from "./PlayerCash";

const t = catalogue({
  income: ["Income", "Rendimento"],
  value: ["Face value", "Valor nominal"],
  owner: ["Owner", "Dono"],
  used: ["Power used", "Poder usado"],
  next: ["For sale now", "À venda agora"],
  contested: ["Contested", "Em disputa"],
  bids: ["Bids on {name}", "Licitações por {name}"],
  share: ["Comes with", "Inclui"],
  passes: ["Passes in a row: {passes} of {players}.", "Passes seguidos: {passes} de {players}."],
});

export function Privates() {
  const { view } = useTable();
  const unsold = view.privates.filter((company) => !company.owner);
  const sold = view.privates.filter((company) => company.owner);
  return (
    <div class="padded stack">
      {view.auction && <PlayerCash />}
      {view.auction?.passes ? (
        <p class="faint">{t("passes", { passes: view.auction.passes, players: view.players.length })}</p>
      ) : null}
      <div class="rail-cards">
        {[...unsold, ...sold].map((company) => (
          <Private key={company.id} company={company} />
        ))}
      </div>
    </div>
  );
}

function Private({ company }: { company: Schema<"rail.v1.Private"> }) {
  const { view, printed, moves, money } = useTable();
  const { id, owner, price, bids, income, used } = company;
  const card = byId(printed.privates, id);
  if (!card) return null;
  return (
    <Card
      id={id}
      name={card.name}
      pickable={ofKind(moves, "bid").some((move) => subjectOf(move, "private") === id)}
      aside={
        owner ? used && <span class="badge">{t("used")}</span> : <b class="rail-price">{money(price)}</b>
      }
    >
      <dl class="rail-stats">
        <Stat name={t("value")}>{money(card.value)}</Stat>
        <Stat name={t("income")}>{money(income)}</Stat>
        {card.with_bonus_share && !owner && (
          <Stat name={t("share")}>
            10% <CorporationBadge id={view.bonus_share} />
          </Stat>
        )}
        {owner && (
          <Stat name={t("owner")}>
            {owner.corporation ? (
              <CorporationBadge id={owner.corporation} />
            ) : (
              <Player seat={owner.seat ?? 0} />
            )}
          </Stat>
        )}
      </dl>
      {view.auction?.cheapest === id && (
        <p>
          <span class="badge accent">{t(view.auction.contested ? "contested" : "next")}</span>
        </p>
      )}
      {bids.length > 0 && (
        <ol class="rail-lines rail-bids" aria-label={t("bids", { name: card.name })}>
          {bids
            .toSorted((one, other) => other.price - one.price)
            .map((bid) => (
              <li key={bid.seat}>
                <Player seat={bid.seat} />
                <b>{money(bid.price)}</b>
              </li>
            ))}
        </ol>
      )}
      <Notes notes={card.notes} />
    </Card>
  );
}
