import { useState } from "preact/hooks";
import { Notice, Pending } from "../ui/Notice";
import { Tabs } from "../ui/Tabs";
import { useTitle } from "../ui/title";
import { catalogue } from "../words/catalogue";
import { About } from "./About";
import { Entrants } from "./Entrants";
import { Invite, PersonalLink } from "./links";
import { News } from "./News";
import { OwnPart } from "./OwnPart";
import { Desk } from "./organiser/Desk";
import { Trail } from "./organiser/Trail";
import { Rounds } from "./Rounds";
import { Standings, Winners } from "./Standings";
import { StageBadge, Summary } from "./Summary";
import type { Live } from "./types";
import { useTournament } from "./useTournament";

const t = catalogue({
  all: ["All tournaments", "Todos os torneios"],
  offline: ["The connection is lost. Trying again…", "A ligação caiu. A tentar de novo…"],
  sections: ["The tournament", "O torneio"],
  tables: ["Tables", "Mesas"],
  standings: ["Standings", "Classificação"],
  entrants: ["Entrants", "Inscritos"],
  news: ["News", "Notícias"],
  about: ["Regulations", "Regulamento"],
  trail: ["Audit trail", "Registo de decisões"],
});

export default function TournamentPage({ id }: { id: string }) {
  return <Followed key={id} id={id} />;
}

function Followed({ id }: { id: string }) {
  const { live, error, connected } = useTournament(id);
  const tournament = live?.tournament;
  useTitle(tournament?.regulations.name);
  return (
    <div class="page">
      <div class="row spread">
        <a class="small cup-back" href="/tournaments">
          {t("all")}
        </a>
        {tournament && <Invite tournament={tournament} />}
      </div>
      <PersonalLink />
      {live && tournament ? (
        <>
          <header class="stack">
            <div class="row cup-heading">
              <h1>{tournament.regulations.name}</h1>
              <StageBadge tournament={tournament} />
            </div>
            <Summary tournament={tournament} />
          </header>
          {!connected && <Notice>{t("offline")}</Notice>}
          {tournament.winners.length > 0 && <Winners {...live} />}
          {tournament.stage !== "finished" && live.organising && <Desk {...live} />}
          {tournament.stage !== "finished" && <OwnPart {...live} />}
          <Sections {...live} />
        </>
      ) : (
        <Pending error={error} />
      )}
    </div>
  );
}

function Sections(live: Live) {
  const { rounds_paired, stage, own_entrant } = live.tournament;
  const [chosen, choose] = useState<string>();
  const tabs = [
    rounds_paired > 0 && { id: "tables", label: t("tables"), content: <Rounds {...live} /> },
    rounds_paired > 0 && { id: "standings", label: t("standings"), content: <Standings {...live} /> },
    { id: "entrants", label: t("entrants"), content: <Entrants {...live} /> },
    { id: "news", label: t("news"), content: <News {...live} /> },
    { id: "about", label: t("about"), content: <About {...live} /> },
    (live.organising || own_entrant) && { id: "trail", label: t("trail"), content: <Trail {...live} /> },
  ];
  return (
    <div class="stack cup-sections">
      <Tabs
        label={t("sections")}
        tabs={tabs.filter((tab) => !!tab)}
        chosen={chosen ?? (stage === "finished" ? "standings" : "tables")}
        onChoose={choose}
      />
    </div>
  );
}
