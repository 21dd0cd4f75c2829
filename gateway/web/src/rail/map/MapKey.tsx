import type { ComponentChildren } from "preact";
import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { Dialog } from "../../ui/Dialog";
import { Reservation } from "./BoardDrawing";
import type { Printed } from "./board";
import { TokenMark } from "./CorporationToken";
import { OffboardRevenue } from "./FaceDrawing";
import { ORIGIN, outline, SLOT_RADIUS } from "./geometry";
import { BlockedMarker, RiverCost, Terrain } from "./MapMarkings";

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

export function MapKey({ printed, onClose }: { printed: Printed; onClose(): void }) {
  const charter = printed.charters.find((each) => each.home);
  const city = <circle class="map-city" r={SLOT_RADIUS} />;
  const ground = (colour: string) => <path class={`map-ground map-${colour}`} d={outline(22)} />;
  const pictures: Record<string, ComponentChildren> = {
    river: [
      <path key="" class="map-river" d="M-26 8L26-8" />,
      <RiverCost key="cost" at={ORIGIN} cost={40} />,
    ],
    terrain: <Terrain cost={40} y={0} />,
    rebellion: [ground("rebel"), <path key="" class="map-rebel-border" d={outline(18)} />],
    neutral: [city, <TokenMark key="" />],
    offboard: [ground("red"), <OffboardRevenue key="" early={30} later={60} />],
    fishing_exit: ground("blue"),
    hudson_bay: [
      ground("red"),
      <text key="" class="map-name">
        +$
      </text>,
    ],
  };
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
        <KeyItem text={t("claim")}>
          <BlockedMarker by={printed.privates.find((each) => each.blocks)?.id ?? ""} y={0} />
        </KeyItem>
        {printed.map_key.map(({ id, note }) => (
          <KeyItem key={id} text={translate(note?.phrase, note?.text ?? "")}>
            {pictures[id]}
          </KeyItem>
        ))}
      </ul>
    </Dialog>
  );
}
