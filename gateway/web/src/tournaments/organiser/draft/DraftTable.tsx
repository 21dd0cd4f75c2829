import { catalogue } from "../../../i18n/catalogue";
import { shortTitleName } from "../../../titles";
import { Button } from "../../../ui/Button";
import { Seat } from "../../../ui/Seat";
import { groupName } from "../../labels";
import { term } from "../../terms";
import type { Table } from "../../types";
import type { SeatPicking } from "./useSeatPicking";

const t = catalogue({
  title: ["{title}: change the title", "{title}: mudar de jogo"],
  here: ["Move here", "Para aqui"],
});

interface Props {
  table: Table;
  picking: SeatPicking;
  onTitle(): void;
}

export function DraftTable({ table, picking, onTitle }: Props) {
  const name = term("table", { number: table.number });
  const title = shortTitleName(table.title);
  return (
    <article class="panel tournament-table" aria-label={name}>
      <div class="row spread">
        <h4>{name}</h4>
        {picking.mayMoveTo(table) ? (
          <Button class="tournament-draft-move" onClick={() => picking.moveTo(table)}>
            {t("here")}
          </Button>
        ) : (
          <Button aria-label={t("title", { title })} onClick={onTitle}>
            {title} <span aria-hidden="true">▾</span>
          </Button>
        )}
      </div>
      {table.group > 0 && <p class="faint small tournament-name">{groupName(table)}</p>}
      <ol class="tournament-draft-seats">
        {table.entrants.map((entrant, seat) => {
          const place = { entrant, name: table.names[seat] ?? "", table };
          // Keyed by seat, so that the focus stays put after a swap.
          return (
            <li key={seat}>
              <Button aria-pressed={picking.isPicked(place)} onClick={() => picking.pick(place)}>
                <Seat seat={seat} name={place.name} />
              </Button>
            </li>
          );
        })}
      </ol>
    </article>
  );
}
