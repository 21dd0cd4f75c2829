import { api, unwrap } from "../api/client";
import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import type { Title } from "../titles";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { Seat } from "../ui/Seat";

const t = catalogue({
  seat: ["Seat {number}", "Lugar {number}"],
  me: ["Me", "Eu"],
  hotSeat: ["Hot-seat: at this screen", "Alguém neste ecrã (à vez)"],
  standard: ["Bot", "Bot"],
  random: ["Bot that moves at random", "Bot que joga ao acaso"],
  link: ["A friend by link", "Um amigo, por ligação"],
  open: ["Open to anyone", "Livre para qualquer pessoa"],
  friend: ["A friend by username", "Um amigo com conta"],
  username: ["Username for seat {number}", "Nome de utilizador do lugar {number}"],
  remove: ["Remove seat {number}", "Retirar o lugar {number}"],
  add: ["Add a seat", "Juntar um lugar"],
  linkHint: [
    "You get a link to send once the game is created. Nobody can take the seat without it.",
    "Recebe uma ligação para enviar depois de criar o jogo. Sem ela, ninguém pode ocupar o lugar.",
  ],
  openHint: [
    "The game is listed, and anyone can take an open seat.",
    "O jogo fica na lista de jogos abertos, e qualquer pessoa pode ocupar um lugar livre.",
  ],
});

const KINDS = ["me", "hotSeat", "standard", "random", "link", "friend", "open"] as const;

export interface SeatChoice {
  kind: (typeof KINDS)[number];
  username?: string;
}

export async function invitation(
  { kind, username = "" }: SeatChoice,
  me: string,
): Promise<Schema<"api.v1.InvitationInput">> {
  if (kind === "me" || kind === "hotSeat") return { player: me };
  if (kind === "open" || kind === "link") return { [kind]: true };
  if (kind !== "friend") return { bot: kind };
  const friend = await unwrap(
    api.GET("/v1/usernames/{username}", { params: { path: { username: username.trim() } } }),
  );
  return { player: friend.id };
}

export function SeatFields({
  value,
  title,
  hidden,
  onChange,
}: {
  value: SeatChoice[];
  title: Title;
  /** Whether the game is private, in which case no seat can be open to anyone. */
  hidden: boolean;
  onChange(value: SeatChoice[]): void;
}) {
  const set = (at: number, choice: SeatChoice) => onChange(value.with(at, choice));
  return (
    <>
      {value.map((choice, at) => (
        <div key={at} class="lobby-seat">
          <Seat seat={at} />
          <select
            aria-label={t("seat", { number: at + 1 })}
            value={choice.kind}
            onChange={(event) =>
              set(at, { ...choice, kind: event.currentTarget.value as SeatChoice["kind"] })
            }
          >
            {KINDS.map((kind) => (
              <option key={kind} value={kind} disabled={hidden && kind === "open"}>
                {t(kind)}
              </option>
            ))}
          </select>
          <Button
            tone="quiet"
            aria-label={t("remove", { number: at + 1 })}
            disabled={value.length <= title.fewest_seats}
            onClick={() => onChange(value.toSpliced(at, 1))}
          >
            <Icon name="close" />
          </Button>
          {choice.kind === "friend" && (
            <input
              aria-label={t("username", { number: at + 1 })}
              placeholder={t("username", { number: at + 1 })}
              required
              pattern="\s*[\w\-]+\s*"
              autocapitalize="none"
              value={choice.username ?? ""}
              onInput={(event) => set(at, { ...choice, username: event.currentTarget.value })}
            />
          )}
        </div>
      ))}
      {value.some(({ kind }) => kind === "link") && <p class="faint small">{t("linkHint")}</p>}
      {value.some(({ kind }) => kind === "open") && <p class="faint small">{t("openHint")}</p>}
      <div>
        <Button
          disabled={value.length >= title.most_seats}
          onClick={() => onChange([...value, { kind: "standard" }])}
        >
          {t("add")}
        </Button>
      </div>
    </>
  );
}
