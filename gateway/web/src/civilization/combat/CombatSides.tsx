import type { Schema } from "../../api/types";
import type { TableProps } from "../../game/table";
import { catalogue } from "../../i18n/catalogue";
import { textOf } from "../../i18n/phrases";
import { Seat } from "../../ui/Seat";
import { Icon } from "../icons/Icon";
import { type CivTable, civTableOf } from "../table";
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

interface SideProps {
  table: CivTable;
  side: "attack" | "defence";
  seat?: number;
  piece: string;
  die: number;
  bonuses: Bonus[];
  total?: number;
}

function Side({ table, side, seat, piece, die, bonuses, total }: SideProps) {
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
export function CombatSides({ combat, ...props }: TableProps & { combat: Combat }) {
  const table = civTableOf(props);
  if (!table) return null;
  return (
    <div class="civ-sides">
      <Side
        table={table}
        side="attack"
        seat={combat.army.seat}
        piece={combat.army.kind}
        die={combat.attack_die}
        bonuses={combat.attack}
        total={combat.attack_total}
      />
      <Side
        table={table}
        side="defence"
        seat={combat.defender}
        piece={combat.target}
        die={combat.defence_die}
        bonuses={combat.defence}
        total={combat.defence_total}
      />
      <p class="faint small">{t("tie")}</p>
    </div>
  );
}
