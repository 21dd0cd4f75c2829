import { useLocation } from "preact-iso";
import { api, idempotencyKey, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { catalogue } from "../i18n/catalogue";
import { TitleArt } from "../lobby/TitleArt";
import { TITLES, useSeatLimits } from "../titles";
import { Button } from "../ui/Button";
import { useAction } from "../ui/hooks";
import { Failure } from "../ui/Notice";

const t = catalogue({
  "1882": [
    "Found railways on the Canadian prairie, lay their track, run their trains and trade their shares. The richest player wins.",
    "Funde companhias na pradaria canadiana, construa a via, ponha os comboios a circular e negoceie ações. Vence o mais rico.",
  ],
  civilization: [
    "Explore the map, found cities, raise wonders and outgrow your rivals, one focus card at a time. With Terra Incognita.",
    "Explore o mapa, funde cidades, erga maravilhas e supere os rivais, uma carta de foco de cada vez. Com Terra Incognita.",
  ],
  players: ["{fewest} to {most} players", "{fewest} a {most} jogadores"],
  play: ["Play {title} against bots", "Jogar {title} contra bots"],
  friends: ["Set up a game", "Preparar um jogo"],
});

/** A quick game uses the ready-made map, so that a newcomer need not lay one out. */
const QUICK_OPTIONS = { "1882": undefined, civilization: { civilization: { map: "ready_made" } } } as const;

export function TitleCard({ title, guestName }: { title: keyof typeof QUICK_OPTIONS; guestName: string }) {
  const { route } = useLocation();
  const { run, busy, error } = useAction();
  const { name, shortName = title } = TITLES[title] ?? {};
  const { limits } = useSeatLimits(title);
  const play = () =>
    run(async () => {
      const me = await ensurePlayer(guestName);
      const seats = [{ player: me.id }, { bot: "standard" }, { bot: "standard" }];
      const body = { title, seats, options: QUICK_OPTIONS[title] };
      const { id } = await unwrap(api.POST("/v1/games", { body, params: { header: idempotencyKey() } }));
      route(`/games/${id}`);
    });
  return (
    <section class="home-title">
      <TitleArt title={title} />
      <div>
        <div class="row spread">
          <h2>{name}</h2>
          {limits && <span class="badge">{t("players", { ...limits })}</span>}
        </div>
        <p class="faint">{t(title)}</p>
        <Failure error={error} />
        <div class="row">
          <Button tone="primary" disabled={busy} onClick={play}>
            {t("play", { title: shortName })}
          </Button>
          <a class="button" href={`/games/new?title=${title}`}>
            {t("friends")}
          </a>
        </div>
      </div>
    </section>
  );
}
