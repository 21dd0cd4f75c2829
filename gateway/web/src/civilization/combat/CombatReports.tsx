import { registerAliases } from "../../i18n/aliases";
import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { useNarrow } from "../../ui/hooks";
import { Icon } from "../icons/Icon";
import type { CivTable } from "../table";
import { CombatSides, Die } from "./CombatSides";
import { recentCombats } from "./recent";

const t = catalogue({
  won: ["{name} wins the attack, {attack} to {defence}", "{name} ganha o ataque, por {attack} a {defence}"],
  lost: ["{name} loses the attack, {attack} to {defence}", "{name} perde o ataque, por {attack} a {defence}"],
  raid: ["Barbarians struck", "Os bárbaros atacaram"],
});

/** Recent combats and losses to barbarians. Most combats end within one move, so only the log records them. */
export function CombatReports({ table }: { table: CivTable }) {
  const narrow = useNarrow();
  const combats = recentCombats(table);
  const losses = table.mySeats.flatMap((seat) => table.view.players[seat]?.barbarian_losses ?? []);
  // A view is made without the players' names, so its English says "seat 0".
  const names = registerAliases(
    table.names.map((_, seat) => `seat ${seat}`),
    [...table.names],
  );
  return (
    <>
      {combats.map(
        ({ seat, attack, defence, won, combat }, index) =>
          combat && (
            <details key={index} class="civ-report" open={!narrow && index === combats.length - 1}>
              <summary>
                <b>{t(won ? "won" : "lost", { name: table.names[seat] ?? "", attack, defence })}</b>
                <Die value={combat.attack_die} size={20} />
                <Die value={combat.defence_die} size={20} />
              </summary>
              <CombatSides
                table={table}
                combat={{ ...combat, attack_total: attack, defence_total: defence }}
              />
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
              {translate(phrase, text, names)}
            </p>
          ))}
        </details>
      )}
    </>
  );
}
