import { useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { Notice, Pending } from "../ui/Notice";
import { Tabs } from "../ui/Tabs";
import { useTitle } from "../ui/title";
import { About } from "./About";
import { CrossTables } from "./CrossTables";
import { Entrants } from "./Entrants";
import { Groups } from "./Groups";
import { Invite, PersonalLink } from "./links";
import { News } from "./News";
import { NextSeason } from "./NextSeason";
import { OwnEntry } from "./OwnEntry";
import { AuditTrail } from "./organiser/AuditTrail";
import { OrganiserPanel } from "./organiser/OrganiserPanel";
import { Rounds } from "./Rounds";
import { Standings } from "./Standings";
import { StageBadge, Summary } from "./Summary";
import { term } from "./terms";
import type { LiveTournament } from "./types";
import { useTournament } from "./useTournament";
import { Winners } from "./Winners";

const t = catalogue({
  all: ["All tournaments", "Todos os torneios"],
  offline: ["The connection is lost. Trying again…", "A ligação caiu. A tentar de novo…"],
  sections: ["The tournament", "O torneio"],
  tables: ["Tables", "Mesas"],
  standings: ["Standings", "Classificação"],
  cross: ["Cross-table", "Resultados"],
  entrants: ["Entrants", "Inscritos"],
  news: ["News", "Notícias"],
  about: ["Regulations", "Regulamento"],
  trail: ["Audit trail", "Registo de decisões"],
});

export default function TournamentPage({ id }: { id: string }) {
  return <TournamentScreen key={id} id={id} />;
}

function TournamentScreen({ id }: { id: string }) {
  const { live, error, connected } = useTournament(id);
  const tournament = live?.tournament;
  useTitle(tournament?.regulations.name);
  return (
    <div class="page">
      <div class="row spread">
        <a class="small tournament-back" href="/tournaments">
          {t("all")}
        </a>
        {tournament && <Invite tournament={tournament} />}
      </div>
      <PersonalLink />
      {live && tournament ? (
        <>
          <header class="stack">
            <div class="row tournament-heading">
              <h1>{tournament.regulations.name}</h1>
              <StageBadge tournament={tournament} />
            </div>
            <Summary tournament={tournament} />
          </header>
          {!connected && <Notice>{t("offline")}</Notice>}
          {tournament.winners.length > 0 && <Winners {...live} />}
          {tournament.stage !== "finished" && live.organising && <OrganiserPanel {...live} />}
          {tournament.stage === "finished" && live.organising && <NextSeason {...live} />}
          {tournament.stage !== "finished" && <OwnEntry {...live} />}
          <Sections {...live} />
        </>
      ) : (
        <Pending error={error} />
      )}
    </div>
  );
}

function Sections(live: LiveTournament) {
  const { rounds_paired, stage, own_entrant, regulations } = live.tournament;
  const [chosen, choose] = useState<string>();
  const tabs = [
    rounds_paired > 0 && { id: "tables", label: t("tables"), content: <Rounds {...live} /> },
    rounds_paired > 0 && { id: "standings", label: t("standings"), content: <Standings {...live} /> },
    rounds_paired > 0 && { id: "cross", label: t("cross"), content: <CrossTables {...live} /> },
    { id: "entrants", label: t("entrants"), content: <Entrants {...live} /> },
    regulations.format === "groups" &&
      (rounds_paired > 0 || live.organising) && {
        id: "groups",
        label: term("groups"),
        content: <Groups {...live} />,
      },
    { id: "news", label: t("news"), content: <News {...live} /> },
    { id: "about", label: t("about"), content: <About {...live} /> },
    (live.organising || own_entrant) && { id: "trail", label: t("trail"), content: <AuditTrail {...live} /> },
  ];
  return (
    <div class="stack tournament-sections">
      <Tabs
        label={t("sections")}
        tabs={tabs.filter((tab) => !!tab)}
        chosen={chosen ?? (stage === "finished" ? "standings" : "tables")}
        onChoose={choose}
      />
    </div>
  );
}
