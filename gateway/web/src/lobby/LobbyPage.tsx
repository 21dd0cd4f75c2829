import { useLocation } from "preact-iso";
import { catalogue } from "../i18n/catalogue";
import { turns } from "../shell/feed";
import { Button } from "../ui/Button";
import { Pending } from "../ui/Notice";
import { Tabs } from "../ui/Tabs";
import { useTitle } from "../ui/title";
import { GameList } from "./GameList";
import { type ListName, useGames } from "./useGames";
import "./lobby.css";

const t = catalogue({
  title: ["Games", "Jogos"],
  create: ["New game", "Novo jogo"],
  import: ["Import", "Importar"],
  lists: ["Lists of games", "Listas de jogos"],
  open: ["Open", "Abertos"],
  watch: ["Watch", "Assistir"],
  mine: ["Mine", "Os meus"],
  my_turn: ["My turn", "A minha vez"],
  no_open: ["Nobody is looking for players just now.", "Ninguém procura jogadores neste momento."],
  no_watch: ["No public game is being played just now.", "Não há jogos públicos a decorrer neste momento."],
  no_mine: ["You have no games yet.", "Ainda não tem jogos."],
  no_my_turn: ["No game is waiting for you.", "Nenhum jogo está à sua espera."],
  start: ["Start a game", "Começar um jogo"],
  more: ["Show more", "Mostrar mais"],
});

const LISTS = ["open", "watch", "mine", "my_turn"] as const;

function Games({ list }: { list: ListName }) {
  const { games, incomplete, error, reload, showMore } = useGames(list, 12);
  if (!games) return <Pending error={error} />;
  if (!games.length && !incomplete)
    return (
      <div class="lobby-empty">
        <p>{t(`no_${list}`)}</p>
        <a class="button" href="/games/new">
          {t("start")}
        </a>
      </div>
    );
  return (
    <>
      <GameList games={games} incomplete={incomplete} onChange={reload} />
      {showMore && (
        <Button class="lobby-more" onClick={showMore}>
          {t("more")}
        </Button>
      )}
    </>
  );
}

export default function LobbyPage() {
  const { query, route } = useLocation();
  useTitle(t("title"));
  return (
    <div class="page lobby-page">
      <div class="row spread">
        <h1>{t("title")}</h1>
        <div class="row">
          <a class="button" href="/games/import">
            {t("import")}
          </a>
          <a class="button primary" href="/games/new">
            {t("create")}
          </a>
        </div>
      </div>
      <Tabs
        label={t("lists")}
        tabs={LISTS.map((id) => ({
          id,
          label: t(id),
          badge: id === "my_turn" ? turns.value : 0,
          content: <Games list={id} />,
        }))}
        chosen={query.list ?? ""}
        onChoose={(list) => route(`/games?list=${list}`, true)}
      />
    </div>
  );
}
