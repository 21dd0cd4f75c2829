import { session } from "../api/client";
import { catalogue } from "../i18n/catalogue";

const t = catalogue({
  unknown: ["There is no such game", "Este jogo não existe"],
  unknownWhy: [
    "The link may be wrong. Or the game is private, and only its players can see it.",
    "A ligação pode estar errada. Ou o jogo é privado, e só os seus jogadores o podem ver.",
  ],
  spent: ["This invitation does not work", "Este convite não funciona"],
  spentWhy: [
    "The game has started or was cancelled, or a part of the link is missing.",
    "O jogo já começou ou foi cancelado, ou falta uma parte da ligação.",
  ],
  cancelled: ["This game was cancelled", "Este jogo foi cancelado"],
  cancelledWhy: ["It was called off before it started.", "Foi anulado antes de começar."],
  signIn: ["Sign in", "Iniciar sessão"],
  games: ["Find a game", "Procurar um jogo"],
});

export function NoGame({ reason }: { reason: "unknown" | "spent" | "cancelled" }) {
  return (
    <div class="game-room">
      <div class="panel stack">
        <h1>{t(reason)}</h1>
        <p>{t(`${reason}Why`)}</p>
        <div class="row">
          <a class="button primary" href="/games">
            {t("games")}
          </a>
          {reason !== "cancelled" && !session.value?.username && (
            <a class="button" href="/account">
              {t("signIn")}
            </a>
          )}
        </div>
      </div>
    </div>
  );
}
