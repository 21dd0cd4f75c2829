import { catalogue } from "../../i18n/catalogue";
import { EndVote } from "../controls/EndVote";
import { CorporationBadge, Player, PresidentMark, PrivateNames, Stat } from "../pieces";
import { corporationsInOrder, percentOf, useTable } from "../table";
import { term } from "../terms";

const t = catalogue({
  committed: ["In bids", "Em licitações"],
  of: ["{held} of {limit}", "{held} de {limit}"],
  each: ["at {price}", "a {price}"],
  noShares: ["No shares.", "Sem ações."],
});

export function Players() {
  const { view } = useTable();
  return (
    <div class="padded stack">
      <div class="rail-cards">
        {view.players.map((_, seat) => (
          <Holdings key={seat} seat={seat} />
        ))}
      </div>
      {view.votes_to_end.length === 0 && <EndVote />}
    </div>
  );
}

function Holdings({ seat }: { seat: number }) {
  const { view, names, money } = useTable();
  const player = view.players[seat];
  if (!player) return null;
  const held = corporationsInOrder(view).filter(({ id }) => percentOf(player, id) > 0);
  return (
    <article class="rail-card" aria-label={names[seat]}>
      <header>
        <h3>
          <Player seat={seat} />
        </h3>
        {view.priority === seat && <span class="badge accent">{term("priority")}</span>}
      </header>
      <div class="stack">
        <dl class="rail-stats">
          <Stat name={term("cash")}>{money(player.cash)}</Stat>
          {player.committed > 0 && <Stat name={t("committed")}>{money(player.committed)}</Stat>}
          <Stat name={term("worth")}>{money(player.worth)}</Stat>
          <Stat name={term("certificates")}>
            {t("of", { held: player.certificates, limit: player.certificate_limit })}
          </Stat>
          {player.privates.length > 0 && (
            <Stat name={term("privates")}>
              <PrivateNames ids={player.privates} />
            </Stat>
          )}
        </dl>
        {held.length === 0 ? (
          <p class="faint">{t("noShares")}</p>
        ) : (
          <ul class="rail-lines">
            {held.map(({ id, cell, president }) => (
              <li key={id}>
                <CorporationBadge id={id} />
                {cell && <small class="faint">{t("each", { price: money(cell.price) })}</small>}
                {president === seat && <PresidentMark />}
                <b>{percentOf(player, id)}%</b>
              </li>
            ))}
          </ul>
        )}
      </div>
    </article>
  );
}
