import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { Notice } from "../ui/Notice";
import { GameCard } from "./GameCard";

const t = catalogue({
  incomplete: [
    "The server has lost some finished games, so this list may lack some of yours.",
    "O servidor perdeu alguns jogos terminados, pelo que podem faltar alguns dos seus nesta lista.",
  ],
});

interface Props {
  games: Schema<"api.v1.ListedGame">[];
  incomplete?: boolean;
  onChange(): void;
}

export function GameList({ games, incomplete, onChange }: Props) {
  return (
    <>
      {incomplete && <Notice>{t("incomplete")}</Notice>}
      <ul class="lobby-games">
        {games.map((game) => (
          <GameCard key={game.id} game={game} onChange={onChange} />
        ))}
      </ul>
    </>
  );
}
