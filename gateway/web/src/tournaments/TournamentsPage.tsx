import { api, session, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { Pending } from "../ui/Notice";
import { useTitle } from "../ui/title";
import { usePages } from "./paging";
import { StageBadge, Summary } from "./Summary";
import { Trophy } from "./Trophy";
import type { Tournament } from "./types";

const t = catalogue({
  title: ["Tournaments", "Torneios"],
  create: ["Organise a tournament", "Organizar um torneio"],
  ratings: ["Leaderboards", "Rankings"],
  none: [
    "There is no tournament yet. Organise the first: it pairs, keeps time and scores by itself.",
    "Ainda não há torneios. Organize o primeiro: emparelha, conta o tempo e pontua sozinho.",
  ],
  yours: ["You organise it", "Organizado por si"],
  entered: ["You have entered", "Inscreveu-se"],
  by: ["By {name}", "De {name}"],
});

export default function TournamentsPage() {
  useTitle(t("title"));
  const { data, error, pager } = usePages(
    (query) => unwrap(api.GET("/v1/tournaments", { params: { query } })),
    [session.value?.id],
    { size: 18 },
  );
  return (
    <div class="page">
      <div class="row spread">
        <h1>{t("title")}</h1>
        <div class="row">
          <a class="button" href="/ratings">
            {t("ratings")}
          </a>
          <a class="button primary" href="/tournaments/new">
            {t("create")}
          </a>
        </div>
      </div>
      {!data && <Pending error={error} />}
      {data?.tournaments.length === 0 && (
        <div class="panel tournament-empty">
          <Trophy />
          <p>{t("none")}</p>
        </div>
      )}
      <div class="grid tournament-cards">
        {data?.tournaments.map((each) => (
          <Card key={each.id} tournament={each} />
        ))}
      </div>
      {pager}
    </div>
  );
}

function Card({ tournament }: { tournament: Tournament }) {
  const { own_entrant: own, organiser, organiser_name: name } = tournament;
  return (
    <article class="panel stack tournament-card">
      <div class="row">
        <StageBadge tournament={tournament} />
        {own && !own.withdrawn && <span class="badge">{t("entered")}</span>}
      </div>
      <h2>
        <a href={`/tournaments/${tournament.id}`}>{tournament.regulations.name}</a>
      </h2>
      <Summary brief tournament={tournament} />
      <p class="faint small">{organiser === session.value?.id ? t("yours") : t("by", { name })}</p>
    </article>
  );
}
