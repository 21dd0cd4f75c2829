import { useLocation } from "preact-iso";
import { api, idempotencyKey, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { catalogue } from "../i18n/catalogue";
import { say } from "../i18n/phrases";
import { TitleArt } from "../lobby/TitleArt";
import { seatsFor, type Title } from "../titles";
import { Button } from "../ui/Button";
import { useAction } from "../ui/hooks";
import { Failure } from "../ui/Notice";
import { MiniMap } from "./MiniMap";

const t = catalogue({
  exactly: ["{most} players", "{most} jogadores"],
  learn: ["Learn {title}", "Aprender {title}"],
  players: ["{fewest} to {most} players", "{fewest} a {most} jogadores"],
  play: ["Play {title} against bots", "Jogar {title} contra bots"],
  friends: ["Set up a game", "Preparar um jogo"],
});

/** A quick game uses the ready-made map, so that a newcomer need not lay one out. */
const QUICK_CIVILIZATION = { civilization: { map: "ready_made" } } as const;
const QUICK_SEATS = 3;

export function TitleCard({ title, guestName }: { title: Title; guestName: string }) {
  const { route } = useLocation();
  const { run, busy, error } = useAction();
  const { id, fewest_seats: fewest, most_seats: most } = title;
  const play = () =>
    run(async () => {
      const me = await ensurePlayer(guestName);
      const bots = Array.from({ length: seatsFor(title, QUICK_SEATS) - 1 }, () => ({ bot: "standard" }));
      const options = title.family === "civilization" ? QUICK_CIVILIZATION : undefined;
      const body = { title: id, seats: [{ player: me.id }, ...bots], options };
      const game = await unwrap(api.POST("/v1/games", { body, params: { header: idempotencyKey() } }));
      route(`/games/${game.id}`);
    });
  return (
    <section class="home-title">
      <div class="home-picture">
        <TitleArt title={id} />
        {title.family === "rail" && <MiniMap title={id} />}
      </div>
      <div class="home-about">
        <h2>{title.name}</h2>
        <div class="row small">
          <span class="badge">{t(fewest === most ? "exactly" : "players", { fewest, most })}</span>
          <a href={`/learn/${encodeURIComponent(id)}`}>{t("learn", { title: title.short_name })}</a>
        </div>
        <p class="faint">{say(title.summary)}</p>
        <Failure error={error} />
        <div class="row">
          <Button tone="primary" disabled={busy} onClick={play}>
            {t("play", { title: title.short_name })}
          </Button>
          <a class="button" href={`/games/new?title=${encodeURIComponent(id)}`}>
            {t("friends")}
          </a>
        </div>
      </div>
    </section>
  );
}
