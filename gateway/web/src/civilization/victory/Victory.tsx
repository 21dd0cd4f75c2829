import { catalogue } from "../../i18n/catalogue";
import { textOf } from "../../i18n/phrases";
import { Seat, seatStyle } from "../../ui/Seat";
import { Meter } from "../cards/Meter";
import type { CivTable } from "../table";
import { Claims, Star } from "./Claims";

const t = catalogue({
  title: ["Victory cards", "Cartas de vitória"],
  goal: [
    "The game ends after a round in which a player has {needed} of these cards.",
    "O jogo acaba após uma ronda em que um jogador tenha {needed} destas cartas.",
  ],
  limit: ["It ends after round {round} at the latest.", "Acaba, o mais tardar, após a ronda {round}."],
  claimed: ["Claimed by", "Obtida por"],
  or: ["or", "ou"],
});

function Agenda({ table, id }: { table: CivTable; id: string }) {
  return (
    <div class="civ-agenda">
      <h3>{table.title(id)}</h3>
      <p class="small faint">{textOf(table.entry(id))}</p>
      <ul>
        {table.view.players.map((player, seat) => {
          const progress = player.progress.find(({ agenda }) => agenda === id);
          return (
            <li key={seat}>
              <Seat seat={seat} name={table.names[seat]} />
              {progress && (
                <Meter count={progress.count} needed={progress.needed} colour={seatStyle(seat).colour} />
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function VictoryCard({ table, id }: { table: CivTable; id: string }) {
  const agendas = table.printed.victory_cards.find((card) => card.id === id)?.agendas ?? [];
  const holders = table.view.players.flatMap((player, seat) => (player.claims.includes(id) ? [seat] : []));
  return (
    <section class="panel civ-victory-card" data-agendas={agendas.length} aria-label={table.title(id)}>
      <div class="civ-agendas">
        {agendas.flatMap((agenda, index) => [
          index > 0 && (
            <span key="or" class="civ-or">
              {t("or")}
            </span>
          ),
          <Agenda key={agenda} table={table} id={agenda} />,
        ])}
      </div>
      {holders.length > 0 && (
        <p class="row civ-claimed">
          <Star filled />
          <b>{t("claimed")}</b>
          {holders.map((seat) => (
            <Seat key={seat} seat={seat} name={table.names[seat]} />
          ))}
        </p>
      )}
    </section>
  );
}

export function Victory({ table }: { table: CivTable }) {
  const { view, printed, names } = table;
  return (
    <div class="stack padded">
      <h2>{t("title")}</h2>
      <p class="faint">
        {t("goal", { needed: printed.cards_to_win })}{" "}
        {view.round_limit > 0 && t("limit", { round: view.round_limit })}
      </p>
      <div class="civ-chips">
        {names.map((name, seat) => (
          <span key={seat} class="civ-chip">
            <Seat seat={seat} name={name} />
            <Claims table={table} seat={seat} />
          </span>
        ))}
      </div>
      <div class="civ-victory">
        {view.victory_cards.map((id) => (
          <VictoryCard key={id} table={table} id={id} />
        ))}
      </div>
    </div>
  );
}
