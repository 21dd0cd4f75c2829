import type { ComponentChildren } from "preact";
import { catalogue } from "../../i18n/catalogue";
import { money } from "../../i18n/formats";
import { translate } from "../../i18n/phrases";
import { Dialog } from "../../ui/Dialog";
import { Reservation } from "./BoardDrawing";
import { hexesOf, type Printed } from "./board";
import { TokenMark } from "./CorporationToken";
import { OffboardRevenue } from "./FaceDrawing";
import { ORIGIN, outline, SLOT_RADIUS, tiltOf } from "./geometry";
import { BlockedMarker, CostTag, Terrain } from "./MapMarkings";

const t = catalogue({
  title: ["Key to the map", "Legenda do mapa"],
  city: ["A city. Each circle holds one token.", "Uma cidade. Cada círculo leva um marcador."],
  town: [
    "A town: a dot until it has track, then a bar.",
    "Uma vila: um ponto até ter via, depois uma barra.",
  ],
  revenue: ["What a stop pays.", "O que uma paragem rende."],
  station: ["A corporation's station.", "Uma estação de uma companhia."],
  home: ["A slot that is kept for a corporation's home.", "Um lugar reservado para a sede de uma companhia."],
  diesel: ["What the area pays a diesel.", "O que a área rende a um diesel."],
  claim: [
    "No tile may be laid here while a player owns this private.",
    "Não se pode colocar aqui uma peça enquanto um jogador tiver esta privada.",
  ],
});

function KeyItem({ text, children }: { text: string; children: ComponentChildren }) {
  return (
    <li>
      <svg class="map-drawing" aria-hidden="true" width={60} height={42} viewBox="-30 -21 60 42">
        <rect class="map-white" x={-30} y={-21} width={60} height={42} rx={6} />
        {children}
      </svg>
      {text}
    </li>
  );
}

const city = <circle class="map-city" r={SLOT_RADIUS} />;

/** The marks that any title may have are drawn by their ids. A title's own is shown as its first hex looks. */
function Picture({ printed, legend }: { printed: Printed; legend: Printed["map_key"][number] }) {
  const { id, shaded, badge } = legend;
  const [hex] = hexesOf(printed, legend.hexes);
  const tilt = tiltOf(printed);
  const ground = (colour = "white") => <path class={`map-ground map-${colour}`} d={outline(tilt, 20)} />;
  if (printed.markers.includes(id)) return [city, <TokenMark key="" marker={id} />];
  switch (id) {
    case "river": {
      const cost = printed.hexes.flatMap(({ rivers }) => rivers).find(Boolean) ?? 0;
      return (
        <>
          <path class="map-river" d="M-26 8L26-8" />
          <CostTag at={ORIGIN} price={money(cost, printed.currency)} water />
        </>
      );
    }
    case "terrain": {
      const { terrain = [], terrain_cost = 0 } = printed.hexes.find((each) => each.terrain_cost) ?? {};
      return (
        <Terrain at={ORIGIN} kinds={terrain.slice(0, 1)} price={money(terrain_cost, printed.currency)} />
      );
    }
    case "impassable":
      return <path class="map-impassable" d="M-22 7L22-7" />;
    case "bypass":
      return (
        <>
          <path class="map-track" d="M-30 14H30M-28 14Q0-26 28 14" />
          <g transform="translate(0 -6)">{city}</g>
        </>
      );
    case "offboard":
      return [ground("red"), <OffboardRevenue key="" early={30} later={60} />];
    default:
      return (
        <>
          {ground(shaded ? "shaded" : hex?.face.colour)}
          {shaded && <path class="map-area-border" d={outline(tilt, 16)} />}
          <text class="map-name map-bonus">{badge}</text>
        </>
      );
  }
}

export function MapKey({ printed, onClose }: { printed: Printed; onClose(): void }) {
  const charter = printed.charters.find((each) => each.home);
  const blocker = printed.privates.find((each) => each.blocked_hexes.length);
  const diesel = printed.hexes
    .flatMap(({ face }) => face.stops)
    .find((stop) => stop.diesel_revenue)?.diesel_revenue;
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <ul class="map-key">
        <KeyItem text={t("city")}>{city}</KeyItem>
        <KeyItem text={t("town")}>
          <circle class="map-town" cx={-12} r={6} />
          <rect class="map-town" x={8} y={-11} width={8} height={22} />
        </KeyItem>
        <KeyItem text={t("revenue")}>
          <g class="map-revenue">
            <circle r={9.5} />
            <text>20</text>
          </g>
        </KeyItem>
        <KeyItem text={t("station")}>
          {city}
          <TokenMark charter={charter} />
        </KeyItem>
        <KeyItem text={t("home")}>
          {city}
          {charter && <Reservation id={charter.id} colour={charter.colour} />}
        </KeyItem>
        {blocker && (
          <KeyItem text={t("claim")}>
            <BlockedMarker by={blocker.id} at={ORIGIN} />
          </KeyItem>
        )}
        {diesel !== undefined && (
          <KeyItem text={t("diesel")}>
            <g class="map-revenue map-diesel">
              <rect x={-15} y={-9} width={30} height={18} rx={3} />
              <text>D{diesel}</text>
            </g>
          </KeyItem>
        )}
        {printed.map_key.map((legend) => (
          <KeyItem key={legend.id} text={translate(legend.note?.phrase, legend.note?.text ?? "")}>
            <Picture printed={printed} legend={legend} />
          </KeyItem>
        ))}
      </ul>
    </Dialog>
  );
}
