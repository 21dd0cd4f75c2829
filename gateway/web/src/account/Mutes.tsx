import { api, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { useLoad } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { ActionButton } from "./Form";

const t = catalogue({
  none: [
    "You have muted nobody. You can mute a player in a game's chat.",
    "Não silenciou ninguém. Pode silenciar um jogador na conversa de um jogo.",
  ],
  unmute: ["Unmute", "Deixar de silenciar"],
});

export function Mutes() {
  const { data, error, reload } = useLoad(() => unwrap(api.GET("/v1/players/me/mutes")), []);
  if (!data) return <Pending error={error} />;
  if (!data.players.length) return <p class="faint">{t("none")}</p>;
  const unmute = (id: string) => unwrap(api.POST("/v1/players/{id}/unmute", { params: { path: { id } } }));
  return (
    <ul class="account-list">
      {data.players.map(({ id, name }) => (
        <li key={id}>
          <div>
            <bdi>{name}</bdi>
          </div>
          <ActionButton label={t("unmute")} name={name} act={() => unmute(id).then(reload)} />
        </li>
      ))}
    </ul>
  );
}
