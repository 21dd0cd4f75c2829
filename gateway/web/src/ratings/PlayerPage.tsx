import { api, session, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { formatTime } from "../i18n/formats";
import { titleOrFirst } from "../titles";
import { usePages } from "../tournaments/paging";
import { useLoad } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { useTitle } from "../ui/title";
import { RatingChart } from "./RatingChart";
import { ByTitle, tenths } from "./shared";

const t = catalogue({
  all: ["Leaderboards", "Rankings"],
  rating: ["Rating", "Pontuação"],
  skill: ["Estimated skill {mu}, give or take {sigma}.", "Nível estimado {mu}, com uma margem de {sigma}."],
  none: ["No rated game of this title yet.", "Ainda sem partidas deste jogo a contar para o ranking."],
  hidden: [
    "Private games count for the rating, but only their players see them here.",
    "As partidas privadas contam para a pontuação, mas só os seus jogadores as veem aqui.",
  ],
  game: ["Game", "Partida"],
  place: ["Place", "Posição"],
  change: ["Change", "Variação"],
});

const PAGE_SIZE = 25;
const GAMES_CHARTED = 500;

function history(title: string, player: string, query: { after?: number; limit: number }) {
  return unwrap(api.GET("/v1/ratings/{title}/{player}", { params: { path: { title, player }, query } }));
}

export default function PlayerPage({ id }: { id: string }) {
  const { data, error } = useLoad(() => history(titleOrFirst().id, id, { limit: 1 }), [id]);
  useTitle(data?.name);
  return (
    <div class="page rating-page">
      <a class="small tournament-back" href={`/ratings${location.search}`}>
        {t("all")}
      </a>
      {data ? (
        <>
          <h1>{data.name}</h1>
          <ByTitle show={(title) => <RatingHistory title={title} player={id} />} />
        </>
      ) : (
        <Pending error={error} />
      )}
    </div>
  );
}

function RatingHistory({ title, player }: { title: string; player: string }) {
  const reader = session.value?.id;
  const { data, error } = useLoad(
    () => history(title, player, { limit: GAMES_CHARTED }),
    [title, player, reader],
  );
  if (!data) return <Pending error={error} />;
  const { ordinal, mu, sigma } = data.rating;
  const shown = data.games.length > 0;
  // A newcomer's rating is 0. Any other comes from games, even if the reader may see none of them.
  if (!shown && Math.abs(ordinal) < 1e-9) return <p class="faint">{t("none")}</p>;
  return (
    <div class="stack">
      <div class="panel stack">
        <div>
          <p class="faint">{t("rating")}</p>
          <p class="rating-now">{tenths(ordinal)}</p>
          <p class="faint small">{t("skill", { mu: tenths(mu), sigma: tenths(sigma) })}</p>
        </div>
        {shown && <RatingChart games={[...data.games].reverse()} fromTheStart={!data.has_more} />}
      </div>
      {shown && <Games key={reader} title={title} player={player} own={reader === player} />}
      {reader !== player && <p class="faint small">{t("hidden")}</p>}
    </div>
  );
}

/** Another player's list may lack private games, so the step from one row to the next is not that game's change. */
function Games({ title, player, own }: { title: string; player: string; own: boolean }) {
  const { data, error, pager } = usePages(
    async ({ after, limit }) => {
      // One game more gives the rating before the page's last.
      const { games } = await history(title, player, { after, limit: limit + 1 });
      return { games, has_more: games.length > limit };
    },
    [title, player],
    { size: PAGE_SIZE },
  );
  return (
    <>
      {data ? (
        <table>
          <thead>
            <tr>
              <th>{t("game")}</th>
              <th class="number">{t("place")}</th>
              {own && <th class="number">{t("change")}</th>}
              <th class="number">{t("rating")}</th>
            </tr>
          </thead>
          <tbody>
            {data.games.slice(0, PAGE_SIZE).map(({ game, finished_at, place, rating }, index) => (
              <tr key={game}>
                <td>
                  <a href={`/games/${game}`}>{formatTime(finished_at)}</a>
                </td>
                <td class="number">{place}</td>
                {own && (
                  <td class="number">
                    {tenths(rating.ordinal - (data.games[index + 1]?.rating.ordinal ?? 0), "exceptZero")}
                  </td>
                )}
                <td class="number">{tenths(rating.ordinal)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <Pending error={error} />
      )}
      {pager}
    </>
  );
}
