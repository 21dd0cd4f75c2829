import { useNarrow } from "../../ui/hooks";
import { catalogue } from "../../words/catalogue";
import { say } from "../../words/phrases";
import { Icon } from "../icons/Icon";
import type { Scene } from "../scene";
import { Bonuses, Die } from "./Bonuses";
import { recentCombats, recentRaids } from "./recent";

const t = catalogue({
  won: ["{name} wins the attack, {attack} to {defence}", "{name} ganha o ataque, por {attack} a {defence}"],
  lost: ["{name} loses the attack, {attack} to {defence}", "{name} perde o ataque, por {attack} a {defence}"],
  raid: ["Barbarians struck", "Os bárbaros atacaram"],
});

/** The fights since the viewer last moved. Most are over within one move, so no view ever shows them. */
export function Aftermath({ scene }: { scene: Scene }) {
  const narrow = useNarrow();
  const combats = recentCombats(scene);
  const raids = recentRaids(scene);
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
              <Bonuses {...scene} combat={combat} />
            </details>
          ),
      )}
      {raids.length > 0 && (
        <details class="civ-report civ-raid" open={!narrow}>
          <summary>
            <b>{t("raid")}</b>
            <Icon id="barbarian" size={20} />
          </summary>
          {raids.map((fact, index) => (
            <p key={index} class="small">
              {say(fact.phrase, fact.text, scene.names)}
            </p>
          ))}
        </details>
      )}
    </>
  );
}
