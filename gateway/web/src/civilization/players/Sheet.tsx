import { catalogue } from "../../i18n/catalogue";
import { nameOf, textOf } from "../../i18n/phrases";
import { Seat } from "../../ui/Seat";
import { Card, Chip, Chips } from "../cards/Card";
import { Giver } from "../diplomacy/Diplomacy";
import { Icon } from "../icons/Icon";
import { CompactRow } from "../row/CompactRow";
import type { CivTable, Player } from "../table";
import { Claims } from "../victory/Claims";

const t = catalogue({
  first: ["First player", "Primeiro jogador"],
  tech: ["Tech dial", "Dial técnico"],
  cities: ["Cities", "Cidades"],
  tokens: ["Control tokens", "Tokens de controlo"],
  army: ["Armies", "Exércitos"],
  caravan: ["Caravans", "Caravanas"],
  citiesMore: ["{mature} mature, {left} in supply", "maduras: {mature}, na reserva: {left}"],
  tokensMore: ["{left} in supply", "{left} na reserva"],
  figuresMore: ["{count} on the map", "{count} no mapa"],
  rival: ["Named rival", "Rival escolhido"],
  stored: ["Stored trade tokens: {count}", "Tokens de troca guardados: {count}"],
  used: ["Used this turn", "Usado neste turno"],
  unique: ["Unique card, not in the row", "Carta única, fora da linha"],
  conquered: ["Conquered", "Conquistada"],
  noResources: ["No resources", "Sem recursos"],
});

function Counts({ player }: { player: Player }) {
  const mature = player.cities.filter((city) => city.mature).length;
  const figures = (kind: "army" | "caravan") => {
    const all = player.figures.filter(({ figure }) => figure.kind === kind);
    return [
      kind,
      t(kind),
      all.length,
      t("figuresMore", { count: all.filter(({ space }) => space).length }),
    ] as const;
  };
  const counts = [
    ["science", t("tech"), player.tech, ""],
    ["city", t("cities"), player.cities.length, t("citiesMore", { mature, left: player.cities_left })],
    [
      "token",
      t("tokens"),
      player.tokens.filter((token) => !token.district).length,
      t("tokensMore", { left: player.tokens_left }),
    ],
    figures("army"),
    figures("caravan"),
  ] as const;
  return (
    <ul class="civ-counts">
      {counts.map(([icon, label, count, more]) => (
        <li key={icon}>
          <Icon id={icon} size={22} />
          <span>
            {label} <b>{count}</b>
            <small class="faint">{more}</small>
          </span>
        </li>
      ))}
    </ul>
  );
}

/** One player's leader, row, pieces and cards. */
export function Sheet({ table, seat, player }: { table: CivTable; seat: number; player: Player }) {
  const { names, printed, view } = table;
  const leader = printed.leaders.find(({ id }) => id === player.leader);
  const districts = player.tokens.flatMap(({ district }) => (district ? [district] : []));
  const used = (id: string) => player.used.includes(id) && <b>{t("used")}</b>;
  return (
    <section class="panel stack" aria-label={names[seat]}>
      <div class="row">
        <h2 class="civ-name">
          <Seat seat={seat} name={names[seat]} />
        </h2>
        <Claims table={table} seat={seat} />
        {view.first === seat && <span class="badge">{t("first")}</span>}
      </div>
      {leader && (
        <p class="small">
          <b>
            {nameOf(leader)}, {nameOf({ id: `${leader.id}.civilization`, name: leader.civilization })}.
          </b>{" "}
          {textOf(leader)}
        </p>
      )}
      <CompactRow table={table} seat={seat} />
      <Counts player={player} />
      <div class="civ-chips">
        {player.resources.length === 0 && <span class="faint small">{t("noResources")}</span>}
        <Chips table={table} ids={player.resources} />
        {player.row.map(
          ({ government }) => government && <Chip key={government} table={table} id={government} />,
        )}
        {player.stored_trade > 0 && (
          <span class="civ-chip">{t("stored", { count: player.stored_trade })}</span>
        )}
        {player.named_rival !== undefined && (
          <span class="civ-chip">
            {t("rival")} <Seat seat={player.named_rival} name={names[player.named_rival]} />
          </span>
        )}
      </div>
      <div class="civ-cards">
        {[...player.wonders, ...player.natural_wonders, ...districts].map((id) => (
          <Card key={id} table={table} id={id}>
            {used(id)}
          </Card>
        ))}
        {player.city_states.map((id) => (
          <Card key={id} table={table} id={id}>
            <span class="faint">{t("conquered")}</span>
            {used(id)}
          </Card>
        ))}
        {player.diplomacy.map(({ card, giver }) => (
          <Card key={`${card} ${giver}`} table={table} id={card}>
            <Giver table={table} giver={giver} />
          </Card>
        ))}
        {leader && !player.row.some(({ card }) => card === leader.unique_card) && (
          <Card table={table} id={leader.unique_card}>
            <span class="faint">{t("unique")}</span>
          </Card>
        )}
      </div>
    </section>
  );
}
