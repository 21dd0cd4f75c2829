import type { Schema } from "../api/types";
import { Icon } from "../civilization/icons/Icon";
import { catalogue } from "../i18n/catalogue";
import { capitalised } from "../i18n/formats";
import { nameOf, textOf } from "../i18n/phrases";
import { Chapter, Point, Points } from "./parts";
import { SampleRow } from "./SampleRow";

type Printed = Schema<"civilization.v1.Components">;

const t = catalogue({
  turn: ["The turn", "O turno"],
  turnLead: [
    "Pick one of the {count} cards of your focus row and resolve it. The further right it lies, the stronger it is. It then goes to the far left, and those that it passes move up. So each turn asks: act now, or wait and do more?",
    "Escolha uma das {count} cartas da sua linha de foco e resolva-a. Quanto mais à direita estiver, mais forte é. Depois vai para o extremo esquerdo, e as que ela ultrapassa avançam. Cada turno pergunta, pois: agir já, ou esperar e fazer mais?",
  ],
  districts: ["The districts", "Os distritos"],
  districtsLead: [
    "Your growth card places them beside your cities, one of each kind. They count as control tokens, and all work when the event dial shows districts: {times} times in {rounds} rounds.",
    "A sua carta de crescimento coloca-os junto às suas cidades, um de cada tipo. Contam como tokens de controlo, e funcionam todos quando o dial de evento mostra os distritos: {times} vezes em cada {rounds} rondas.",
  ],
  agendas: ["The agendas", "As agendas"],
  agendasLead: [
    "There are no points. Five victory cards lie on the table: the two fort cards, and three of the others. Whoever has {count} of them at the end of a round wins. Either agenda of a card claims it, and several players may claim the same one.",
    "Não há pontos. Na mesa estão cinco cartas de vitória: as duas de forte e três das outras. Ganha quem tiver {count} no fim de uma ronda. Qualquer das agendas de uma carta serve para a obter, e vários jogadores podem ter a mesma.",
  ],
  tips: ["A few tips", "Algumas dicas"],
  tipsLead: ["For your first game.", "Para o seu primeiro jogo."],
  victory: ["Read the victory cards first", "Leia primeiro as cartas de vitória"],
  victoryText: [
    "Choose one agenda on each, and prefer those that help one another.",
    "Escolha uma agenda em cada uma, e prefira as que se ajudam entre si.",
  ],
  fort: ["You need a fort", "Precisa de um forte"],
  fortText: [
    "Nobody wins without a fort card, and it is lost with the fort. Send an army early, and guard what it takes.",
    "Ninguém ganha sem uma carta de forte, que se perde com o forte. Envie cedo um exército, e guarde o que ele tomar.",
  ],
  trade: ["Spend your trade tokens", "Gaste os tokens de troca"],
  tradeText: [
    "A card holds only {most}, and any more are lost. Caravans bring a steady supply.",
    "Uma carta só leva {most}, e os restantes perdem-se. As caravanas trazem sempre mais.",
  ],
  city: ["Build on the coast", "Construa na costa"],
  cityText: [
    "A city by water or on the map's edge needs fewer control tokens to be mature.",
    "Uma cidade junto à água ou na orla do mapa precisa de menos tokens de controlo para ser madura.",
  ],
});

function Entries({ entries }: { entries: readonly { id: string; name: string; text: string }[] }) {
  return (
    <Points>
      {entries.map((entry) => (
        <Point key={entry.id} picture={<Icon id={entry.id} size={36} />} title={capitalised(nameOf(entry))}>
          {textOf(entry)}
        </Point>
      ))}
    </Points>
  );
}

function VictoryCards({ printed }: { printed: Printed }) {
  return (
    <Points>
      {printed.victory_cards.map((card) => (
        <li key={card.id} class="panel learn-point">
          <span class="learn-picture">
            <Icon id={card.fort ? "fort" : "victory"} size={30} />
          </span>
          <div class="stack">
            {printed.agendas
              .filter(({ id }) => card.agendas.includes(id))
              .map((agenda) => (
                <div key={agenda.id}>
                  <h3>{nameOf(agenda)}</h3>
                  <p>{textOf(agenda)}</p>
                </div>
              ))}
          </div>
        </li>
      ))}
    </Points>
  );
}

export function CivilizationGuide({ printed }: { printed: Printed }) {
  const dial = printed.event_dial;
  const times = dial.filter(({ icons }) => icons.includes("districts")).length;
  return (
    <>
      <Chapter title={t("turn")} lead={t("turnLead", { count: printed.slots.length })}>
        <SampleRow printed={printed} />
        <Entries entries={printed.terms.filter(({ kind }) => kind === "type")} />
      </Chapter>
      <Chapter title={t("districts")} lead={t("districtsLead", { times, rounds: dial.length })}>
        <Entries entries={printed.districts} />
      </Chapter>
      <Chapter title={t("agendas")} lead={t("agendasLead", { count: printed.cards_to_win })}>
        <VictoryCards printed={printed} />
      </Chapter>
      <Chapter title={t("tips")} lead={t("tipsLead")}>
        <Points>
          {(["victory", "fort", "trade", "city"] as const).map((id) => (
            <Point key={id} picture={<Icon id={id} size={36} />} title={t(id)}>
              {t(`${id}Text`, { most: printed.most_trade })}
            </Point>
          ))}
        </Points>
      </Chapter>
    </>
  );
}
