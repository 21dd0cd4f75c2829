import { Seat } from "../../ui/Seat";
import { catalogue } from "../../words/catalogue";
import { Icon } from "../icons/Icon";
import type { Scene } from "../scene";
import { Claims } from "../victory/Claims";
import "./players.css";

const t = catalogue({
  setUp: ["Making the map", "A montar o mapa"],
  round: ["Round {round}", "Ronda {round}"],
  limited: ["Round {round} of {last}", "Ronda {round} de {last}"],
  next: ["Then", "Depois"],
});

/** The race at a glance, above the map. */
export function Summary({ scene }: { scene: Scene }) {
  const { round, round_limit: last, next_events, turn, finished } = scene.view;
  return (
    <div class="civ-summary">
      <b>{round === 0 ? t("setUp") : t(last ? "limited" : "round", { round, last })}</b>
      {round > 0 && !finished && (
        <span class="civ-next">
          <span class="faint">{t("next")}</span>
          {next_events.map((id) => (
            <span key={id} class="civ-chip">
              <Icon id={id} size={16} />
              {scene.title(id)}
            </span>
          ))}
        </span>
      )}
      <ul>
        {scene.names.map((name, seat) => (
          <li key={seat} aria-current={seat === turn}>
            <Seat seat={seat} name={name} />
            <Claims scene={scene} seat={seat} />
          </li>
        ))}
      </ul>
    </div>
  );
}
