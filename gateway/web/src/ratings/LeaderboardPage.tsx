import { api, session, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { Name } from "../tournaments/Name";
import { usePages } from "../tournaments/paging";
import { Trophy } from "../tournaments/Trophy";
import { Pending } from "../ui/Notice";
import { useTitle } from "../ui/title";
import { ByTitle, tenths } from "./shared";

const t = catalogue({
  title: ["Leaderboards", "Rankings"],
  own: ["Your rating", "A sua pontuação"],
  rank: ["Rank", "Pos."],
  player: ["Player", "Jogador"],
  rating: ["Rating", "Pontuação"],
  games: ["Games", "Partidas"],
  none: [
    "Nobody is rated yet. Finish a rated game against another person to be the first.",
    "Ainda ninguém está no ranking. Termine contra outra pessoa uma partida que conte para ele.",
  ],
  how: [
    "A rating is what a player is almost surely worth. It starts at 0, and grows with good places and with more games. Bots do not count.",
    "A pontuação é o que um jogador vale quase de certeza. Começa em 0 e sobe com boas posições e com mais partidas. Os bots não contam.",
  ],
});

export default function LeaderboardPage() {
  useTitle(t("title"));
  return (
    <div class="page rating-page">
      <div class="row spread">
        <h1>{t("title")}</h1>
        {session.value && (
          <a class="button" href={`/players/${session.value.id}${location.search}`}>
            {t("own")}
          </a>
        )}
      </div>
      <ByTitle show={(title) => <Leaderboard title={title} />} />
      <p class="faint small">{t("how")}</p>
    </div>
  );
}

function Leaderboard({ title }: { title: string }) {
  const { data, error, pager } = usePages(
    (query) => unwrap(api.GET("/v1/ratings/{title}", { params: { path: { title }, query } })),
    [title],
    { size: 50 },
  );
  if (data?.players.length === 0)
    return (
      <div class="panel tournament-empty">
        <Trophy />
        <p>{t("none")}</p>
      </div>
    );
  return (
    <div class="stack">
      {data ? (
        <table class="tournament-standings">
          <thead>
            <tr>
              <th class="number">{t("rank")}</th>
              <th>{t("player")}</th>
              <th class="number">{t("rating")}</th>
              <th class="number">{t("games")}</th>
            </tr>
          </thead>
          <tbody>
            {data.players.map(({ rank, player, name, rating, games }) => (
              <tr key={player} class={player === session.value?.id ? "tournament-mine" : undefined}>
                <td class="number">{rank}</td>
                <th scope="row">
                  <Name name={name} player={player} title={title} />
                </th>
                <td class="number">
                  <b>{tenths(rating.ordinal)}</b>
                </td>
                <td class="number">{games}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <Pending error={error} />
      )}
      {pager}
    </div>
  );
}
