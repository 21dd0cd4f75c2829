import { useState } from "preact/hooks";
import { session } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { GameList } from "../lobby/GameList";
import { useGames } from "../lobby/useGames";
import { titles } from "../titles";
import { Failure } from "../ui/Notice";
import { useTitle } from "../ui/title";
import { TitleCard } from "./TitleCard";
import "../lobby/lobby.css";
import "./home.css";

const t = catalogue({
  headline: ["Take a seat at the table", "Sente-se à mesa"],
  lead: [
    "Deep board games, against bots, with friends or in a tournament. No account is needed.",
    "Grandes jogos de tabuleiro, contra bots, com amigos ou em torneio. Não precisa de conta.",
  ],
  name: ["Play as", "Jogar como"],
  optional: ["Your name (optional)", "O seu nome (opcional)"],
  yours: ["Your games", "Os seus jogos"],
  all: ["See them all", "Ver todos"],
  walkthrough: ["Your first railway", "A sua primeira companhia"],
  walkthroughText: [
    "Be guided through a round, move by move, on the real board.",
    "Uma visita guiada, jogada a jogada, no tabuleiro real.",
  ],
  learn: ["How the games work", "Como funcionam os jogos"],
  learnText: [
    "Money, phases, districts and agendas, in a few pages.",
    "Dinheiro, fases, distritos e agendas, em poucas páginas.",
  ],
  routes: ["Find the best run", "Encontre o melhor percurso"],
  routesText: [
    "At a real table? Lay out the board and see what the trains earn.",
    "Numa mesa real? Monte o tabuleiro e veja quanto rendem os comboios.",
  ],
  api: ["Build on the API", "Construa sobre a API"],
  apiText: [
    "Write a bot or an app with the calls that this site uses.",
    "Escreva um bot ou uma aplicação com as chamadas que este sítio usa.",
  ],
  unofficial: [
    "Roundhouse is unofficial. No designer or publisher of a game, and nobody at 18xx.games, has made or endorsed it. The games and their names belong to their owners. If you enjoy a game here, buy a copy.",
    "O Roundhouse não é oficial. Nenhum autor ou editor dos jogos, nem ninguém do 18xx.games, o fez ou aprovou. Os jogos e os seus nomes pertencem aos respetivos donos. Se gostar de um jogo, compre um exemplar.",
  ],
  credit: ["{name} was designed by {designer}.", "{name} é de {designer}."],
  expansion: [
    "Sid Meier's Civilization: A New Dawn and its expansion Terra Incognita are published by Fantasy Flight Games.",
    "Sid Meier's Civilization: A New Dawn e a sua expansão Terra Incognita são publicados pela Fantasy Flight Games.",
  ],
});

const LINKS = [
  ["walkthrough", "/learn/walkthrough"],
  ["learn", "/learn"],
  ["routes", "/routes"],
  ["api", "/docs"],
] as const;
const GAMES_SHOWN = 3;

/** The player's games, with those that await their move first. */
function YourGames() {
  const [due, recent] = [useGames("my_turn", GAMES_SHOWN), useGames("mine", GAMES_SHOWN)];
  const byId = new Map([...(due.games ?? []), ...(recent.games ?? [])].map((game) => [game.id, game]));
  if (!byId.size && !recent.incomplete) return <Failure error={recent.error} />;
  return (
    <section class="stack" aria-label={t("yours")}>
      <div class="row spread">
        <h2>{t("yours")}</h2>
        <a class="button quiet" href="/games?list=mine">
          {t("all")}
        </a>
      </div>
      <GameList games={[...byId.values()]} incomplete={recent.incomplete} onChange={recent.reload} />
    </section>
  );
}

export default function HomePage() {
  const [name, setName] = useState("");
  useTitle(undefined);
  return (
    <div class="page home-page">
      <div class="home-hero">
        <h1>{t("headline")}</h1>
        <p class="faint">{t("lead")}</p>
        {!session.value && (
          <label class="row">
            {t("name")}
            <input
              maxLength={64}
              autocomplete="nickname"
              placeholder={t("optional")}
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
          </label>
        )}
      </div>
      <div class="home-titles">
        {titles.value.map((title) => (
          <TitleCard key={title.id} title={title} guestName={name} />
        ))}
      </div>
      <YourGames />
      <div class="home-links">
        {LINKS.map(([link, href]) => (
          <a key={link} href={href}>
            <strong>{t(link)}</strong> <span class="faint">{t(`${link}Text`)}</span>
          </a>
        ))}
      </div>
      <footer class="stack faint small">
        <p>{t("unofficial")}</p>
        <p>
          {titles.value.map(({ name, designer }) => t("credit", { name, designer })).join(" ")}{" "}
          {t("expansion")}
        </p>
      </footer>
    </div>
  );
}
