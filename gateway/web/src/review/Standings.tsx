import type { Schema } from "../api/types";
import { Panel } from "../ui/Panel";
import { Seat } from "../ui/Seat";
import { catalogue } from "../words/catalogue";
import { money } from "../words/formats";

const t = catalogue({
  final: ["Final standings", "Classificação final"],
  now: ["As it stands", "Como está"],
  place: ["Place", "Lugar"],
  player: ["Player", "Jogador"],
  worth: ["Net worth", "Património"],
  cards: ["Victory cards", "Cartas de vitória"],
  adjudicated: [
    "The game was ended early, and scored as it stood.",
    "O jogo terminou mais cedo, e foi pontuado como estava.",
  ],
  resigned: ["resigned", "desistiu"],
  forfeited: ["ran out of time", "ficou sem tempo"],
  no_show: ["did not come", "não compareceu"],
});

interface Props {
  game: Schema<"api.v1.Game">;
  names: string[];
  /** The scores so far, by seat. Only the end of a game gives places. */
  latest?: number[];
}

export function Standings({ game, names, latest = [] }: Props) {
  const rail = Boolean(game.state?.rail);
  const rows = game.finished
    ? game.standings.toSorted((one, other) => one.place - other.place)
    : latest.map((score, seat) => ({ seat, score, place: 0 })).sort((one, other) => other.score - one.score);
  const title = t(game.finished ? "final" : "now");
  return (
    <Panel title={title}>
      <table class="review-standings" aria-label={title}>
        <thead>
          <tr>
            {game.finished && <th>{t("place")}</th>}
            <th>{t("player")}</th>
            <th class="number">{t(rail ? "worth" : "cards")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ seat, place, score }) => {
            const change = game.seats[seat]?.change;
            const left = change === "resigned" || change === "forfeited" || change === "no_show";
            return (
              <tr key={seat} class={place === 1 ? "winner" : ""}>
                {game.finished && <td>{place}</td>}
                <td class="review-name">
                  <Seat seat={seat} name={names[seat]} /> {left && <small class="faint">{t(change)}</small>}
                </td>
                <td class="number">{rail ? money(score) : score}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {game.adjudicated && <p class="faint small">{t("adjudicated")}</p>}
    </Panel>
  );
}
