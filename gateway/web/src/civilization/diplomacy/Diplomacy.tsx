import { catalogue } from "../../i18n/catalogue";
import { Seat } from "../../ui/Seat";
import { Card, Chip } from "../cards/Card";
import type { CivTable } from "../table";

const t = catalogue({
  cityStates: ["City-states", "Cidades-estado"],
  none: ["No city-state is on the map yet.", "Ainda não há cidades-estado no mapa."],
  between: ["Between the players", "Entre os jogadores"],
  heldBy: ["Held by", "Na posse de"],
  from: ["from", "de"],
  conquered: ["Conquered by", "Conquistada por"],
  nobody: ["Nobody holds this card", "Ninguém tem esta carta"],
});

export function Giver({ table, giver }: { table: CivTable; giver?: number }) {
  if (giver === undefined) return null;
  return (
    <>
      <span class="faint">{t("from")}</span>
      <Seat seat={giver} name={table.names[giver]} />
    </>
  );
}

function Holders({ table, id }: { table: CivTable; id: string }) {
  const { view, names } = table;
  const lines = view.players.flatMap((player, seat) => [
    ...(player.city_states.includes(id) ? [{ seat, how: t("conquered"), giver: undefined }] : []),
    ...player.diplomacy
      .filter(({ card }) => card === id)
      .map(({ giver }) => ({ seat, how: t("heldBy"), giver })),
  ]);
  if (lines.length === 0) return <span class="civ-line faint">{t("nobody")}</span>;
  return lines.map(({ seat, how, giver }) => (
    <span key={`${seat} ${how} ${giver}`} class="civ-line">
      <span class="faint">{how}</span>
      <Seat seat={seat} name={names[seat]} />
      <Giver table={table} giver={giver} />
    </span>
  ));
}

export function Diplomacy({ table }: { table: CivTable }) {
  const { view, printed } = table;
  const onMap = printed.city_states.filter(({ id }) => view.lands.some((land) => land.city_state === id));
  return (
    <div class="stack padded">
      <h2>{t("cityStates")}</h2>
      {onMap.length === 0 && <p class="faint">{t("none")}</p>}
      <div class="civ-cards">
        {onMap.map(({ id, type }) => (
          <Card key={id} table={table} id={id} corner={<Chip table={table} id={type} />}>
            <Holders table={table} id={id} />
          </Card>
        ))}
      </div>
      <h2>{t("between")}</h2>
      <div class="civ-cards">
        {printed.diplomacy_cards.map(({ id }) => (
          <Card key={id} table={table} id={id}>
            <Holders table={table} id={id} />
          </Card>
        ))}
      </div>
    </div>
  );
}
