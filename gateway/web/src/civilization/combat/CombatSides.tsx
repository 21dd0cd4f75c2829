import type { Schema } from "../../api/types";
import { catalogue } from "../../i18n/catalogue";
import { textOf } from "../../i18n/phrases";
import { Seat } from "../../ui/Seat";
import { Icon } from "../icons/Icon";
import type { CivTable } from "../table";
import "./combat.css";

const t = catalogue({
  attack: ["Attack", "Ataque"],
  defence: ["Defence", "Defesa"],
  die: ["Die: {value}", "Dado: {value}"],
  plusDie: ["+ die", "+ dado"],
  tie: ["The defender wins a tie.", "O defensor ganha os empates."],
});

type Combat = Schema<"civilization.v1.Combat">;
type Bonus = Schema<"civilization.v1.Bonus">;

export function Die({ value, size }: { value: number; size: number }) {
  return <Icon id={`die_${value}`} size={size} label={t("die", { value })} />;
}

const sum = (bonuses: Bonus[]) => bonuses.reduce((total, { amount }) => total + amount, 0);

function Side({ table, combat, side }: { table: CivTable; combat: Combat; side: "attack" | "defence" }) {
  const { seat, kind: piece } =
    side === "attack" ? combat.army : { seat: combat.defender, kind: combat.target };
  const [die, bonuses, total] = [combat[`${side}_die`], combat[side], combat[`${side}_total`]];
  return (
    <section class="civ-side" aria-label={t(side)}>
      <span class="faint small">
        {t(side)} · {table.title(piece)}
      </span>
      <div class="civ-side-total">
        {seat === undefined ? <Icon id={piece} size={24} /> : <Seat seat={seat} name={table.names[seat]} />}
        <b>{total}</b>
        {die === 0 && <span class="small faint">{t("plusDie")}</span>}
      </div>
      {die > 0 && (
        <div class="civ-bonus">
          <Die value={die} size={26} />
          <span>{table.title("die")}</span>
          <b>{die}</b>
        </div>
      )}
      {[...new Set(bonuses.map(({ source }) => source))].map((source) => {
        const amount = sum(bonuses.filter((bonus) => bonus.source === source));
        return (
          <details key={source}>
            <summary class="civ-bonus">
              <span>{table.title(source)}</span>
              <b>{amount < 0 ? `−${-amount}` : `+${amount}`}</b>
            </summary>
            <p class="faint">{textOf(table.entry(source))}</p>
          </details>
        );
      })}
    </section>
  );
}

/** Both sides of a combat: the total, the die if rolled, and each bonus, which expands to show its source. */
export function CombatSides({ table, combat }: { table: CivTable; combat: Combat }) {
  return (
    <div class="civ-sides">
      <Side table={table} combat={combat} side="attack" />
      <Side table={table} combat={combat} side="defence" />
      <p class="faint small">{t("tie")}</p>
    </div>
  );
}
