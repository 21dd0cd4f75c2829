import { markOf, Seat } from "../../ui/Seat";
import { catalogue } from "../../words/catalogue";
import { textOf } from "../../words/phrases";
import { Meter } from "../cards/Meter";
import type { Scene } from "../scene";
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

function Agenda({ scene, id }: { scene: Scene; id: string }) {
  return (
    <div class="civ-agenda">
      <h3>{scene.title(id)}</h3>
      <p class="small faint">{textOf(scene.entry(id))}</p>
      <ul>
        {scene.view.players.map((player, seat) => {
          const progress = player.progress.find(({ agenda }) => agenda === id);
          return (
            <li key={seat}>
              <Seat seat={seat} name={scene.names[seat]} />
              {progress && (
                <Meter count={progress.count} needed={progress.needed} colour={markOf(seat).colour} />
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

function VictoryCard({ scene, id }: { scene: Scene; id: string }) {
  const agendas = scene.printed.victory_cards.find((card) => card.id === id)?.agendas ?? [];
  const holders = scene.view.players.flatMap((player, seat) => (player.claims.includes(id) ? [seat] : []));
  return (
    <section class="panel civ-victory-card" data-agendas={agendas.length} aria-label={scene.title(id)}>
      <div class="civ-agendas">
        {agendas.flatMap((agenda, index) => [
          index > 0 && (
            <span key="or" class="civ-or">
              {t("or")}
            </span>
          ),
          <Agenda key={agenda} scene={scene} id={agenda} />,
        ])}
      </div>
      {holders.length > 0 && (
        <p class="row civ-claimed">
          <Star filled />
          <b>{t("claimed")}</b>
          {holders.map((seat) => (
            <Seat key={seat} seat={seat} name={scene.names[seat]} />
          ))}
        </p>
      )}
    </section>
  );
}

export function Victory({ scene }: { scene: Scene }) {
  const { view, printed, names } = scene;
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
            <Claims scene={scene} seat={seat} />
          </span>
        ))}
      </div>
      <div class="civ-victory">
        {view.victory_cards.map((id) => (
          <VictoryCard key={id} scene={scene} id={id} />
        ))}
      </div>
    </div>
  );
}
