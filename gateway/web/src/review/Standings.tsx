import type { Game } from "../api/types";
import { hasPlaces, outcomeNote, remarks, winnersOf } from "../game/result";
import { catalogue } from "../i18n/catalogue";
import { money } from "../i18n/formats";
import { Panel } from "../ui/Panel";
import { Seat } from "../ui/Seat";

const t = catalogue({
  final: ["Final standings", "Classificação final"],
  now: ["As it stands", "Como está"],
  place: ["Place", "Lugar"],
  player: ["Player", "Jogador"],
  worth: ["Net worth", "Património"],
  cards: ["Victory cards", "Cartas de vitória"],
});

interface Props {
  game: Game;
  names: string[];
  /** The scores so far, by seat. Only the end of a game gives places. */
  latest?: number[];
  /** The sign of the money that the scores are in, if they are. */
  currency?: string;
}

export function Standings({ game, names, latest = [], currency }: Props) {
  const { result } = game;
  const placed = result && hasPlaces(result);
  const winners = result ? winnersOf(result) : [];
  const remarkText = result && remarks(result, game.rated);
  const rows = result
    ? result.seats.toSorted((one, other) => one.place - other.place)
    : latest.map((score, seat) => ({ seat, score, place: 0 })).sort((one, other) => other.score - one.score);
  const title = t(game.finished ? "final" : "now");
  return (
    <Panel title={title}>
      <table class="review-standings" aria-label={title}>
        <thead>
          <tr>
            {placed && <th>{t("place")}</th>}
            <th>{t("player")}</th>
            <th class="number">{t(currency ? "worth" : "cards")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ seat, place, score }) => (
            <tr key={seat} class={winners.includes(seat) ? "winner" : ""}>
              {placed && <td>{place}</td>}
              <td class="review-name">
                <Seat seat={seat} name={names[seat]} />{" "}
                {result && <small class="faint">{outcomeNote(result, seat)}</small>}
              </td>
              <td class="number">{currency ? money(score, currency) : score}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {remarkText && <p class="faint small">{remarkText}</p>}
    </Panel>
  );
}
