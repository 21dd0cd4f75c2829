import type { Game } from "../api/types";
import { catalogue } from "../i18n/catalogue";

const t = catalogue({
  rated: ["Rated", "Conta para a classificação"],
  unrated: ["Unrated", "Amigável"],
  private: ["Private", "Privado"],
  untimed: ["No clock", "Sem relógio"],
  live: ["{minutes} min, and {seconds} s a move", "{minutes} min, e {seconds} s por jogada"],
  correspondence: ["{hours} h a move", "{hours} h por jogada"],
  night: ["Clocks stop {start}–{end}, {zone}", "Relógios parados {start}–{end}, {zone}"],
  default_move: ["Out of time: a safe move is made", "Sem tempo: é feita uma jogada segura"],
  bot: ["Out of time: a bot plays on", "Sem tempo: um bot continua"],
  forfeit: ["Out of time: last place", "Sem tempo: último lugar"],
});

/** A game's settings as badges: rating, privacy and time control. */
export function GameSettings({ game }: { game: Game }) {
  const { private: hidden, clock } = game;
  const { rated } = game.result ?? game;
  const { live, correspondence, on_timeout } = clock ?? {};
  const night = correspondence?.nightly_pause;
  const settings = [
    t(rated ? "rated" : "unrated"),
    hidden && t("private"),
    live && t("live", { minutes: Math.round(live.bank_seconds / 6) / 10, seconds: live.increment_seconds }),
    correspondence && t("correspondence", { hours: correspondence.hours_per_move }),
    night && t("night", { start: night.start, end: night.end, zone: night.time_zone }),
    !clock ? t("untimed") : t(on_timeout === "bot" || on_timeout === "forfeit" ? on_timeout : "default_move"),
  ];
  return (
    <div class="row game-settings">
      {settings.filter(Boolean).map((term, index) => (
        <span key={index} class="badge">
          {term}
        </span>
      ))}
    </div>
  );
}
