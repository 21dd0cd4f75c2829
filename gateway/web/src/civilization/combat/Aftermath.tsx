import { useNarrow } from "../../ui/hooks";
import { aliased } from "../../words/aliases";
import { catalogue } from "../../words/catalogue";
import { say } from "../../words/phrases";
import { Icon } from "../icons/Icon";
import type { Scene } from "../scene";
import { Bonuses, Die } from "./Bonuses";
import { recentCombats } from "./recent";

const t = catalogue({
  won: ["{name} wins the attack, {attack} to {defence}", "{name} ganha o ataque, por {attack} a {defence}"],
  lost: ["{name} loses the attack, {attack} to {defence}", "{name} perde o ataque, por {attack} a {defence}"],
  raid: ["Barbarians struck", "Os bárbaros atacaram"],
});

/** The fights since the viewer last moved. Most are over within one move, so no view ever shows them. */
export function Aftermath({ scene }: { scene: Scene }) {
  const narrow = useNarrow();
  const combats = recentCombats(scene);
  const losses = scene.mySeats.flatMap((seat) => scene.view.players[seat]?.barbarian_losses ?? []);
  // A view is made without the players' names, so its English says "seat 0".
  const names = aliased(
    scene.names.map((_, seat) => `seat ${seat}`),
    [...scene.names],
  );
  return (
    <>
      {combats.map(
        ({ seat, attack, defence, won, combat }, index) =>
          combat && (
            <details key={index} class="civ-report" open={!narrow && index === combats.length - 1}>
              <summary>
                <b>{t(won ? "won" : "lost", { name: scene.names[seat] ?? "", attack, defence })}</b>
                <Die value={combat.attack_die} size={20} />
                <Die value={combat.defence_die} size={20} />
              </summary>
              <Bonuses {...scene} combat={{ ...combat, attack_total: attack, defence_total: defence }} />
            </details>
          ),
      )}
      {losses.length > 0 && (
        <details class="civ-report civ-raid" open={!narrow}>
          <summary>
            <b>{t("raid")}</b>
            <Icon id="barbarian" size={20} />
          </summary>
          {losses.map(({ phrase, text }, index) => (
            <p key={index} class="small">
              {say(phrase, text, names)}
            </p>
          ))}
        </details>
      )}
    </>
  );
}
