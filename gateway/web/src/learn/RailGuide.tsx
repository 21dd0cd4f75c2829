import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { formatList, money } from "../i18n/formats";
import { say } from "../i18n/phrases";
import type { Title } from "../titles";
import { Icon } from "../ui/Icon";
import { MoneyFlow } from "./MoneyFlow";
import { Phases } from "./Phases";
import { Privates } from "./Privates";
import { Chapter, Point, Points } from "./parts";
import { PICTURES } from "./pictures";

const t = catalogue({
  brief: ["{title} in brief", "{title} em resumo"],
  briefLead: [
    "You buy shares in {count} railway corporations, and run those of which you hold the most.",
    "Compra ações de {count} companhias ferroviárias e dirige aquelas de que tiver mais.",
  ],
  auction: ["First, an auction", "Primeiro, um leilão"],
  auctionText: [
    "The privates are sold, cheapest first. Each brings an income, a share or a power.",
    "Vendem-se as privadas, a começar pela mais barata. Cada uma traz um rendimento, uma ação ou um poder.",
  ],
  shares: ["Stock rounds", "Rondas de bolsa"],
  sharesText: [
    "In turn, sell any shares and buy one, until everybody passes. A corporation floats once {float}% of it is sold.",
    "Na sua vez, venda as ações que quiser e compre uma, até todos passarem. Uma companhia flutua quando {float}% dela estão vendidos.",
  ],
  train: ["Operating rounds", "Rondas de operações"],
  trainText: [
    "Each corporation lays track, places a station, runs its trains, pays out or withholds, and buys trains. Then comes another stock round.",
    "Cada companhia coloca via e uma estação, faz circular os comboios, distribui ou retém, e compra comboios. Segue-se nova ronda de bolsa.",
  ],
  worth: ["The end", "O fim"],
  worthText: [
    "When the bank has paid out all its {bank}, or a president goes bankrupt, add up your cash, shares and privates. The richest player wins, however the railways fare.",
    "Quando os {bank} do banco se esgotam, ou um presidente vai à falência, some o seu dinheiro, ações e privadas. Ganha o mais rico, corra como correr a vida às companhias.",
  ],
  cash: [
    "Starting cash, by number of players: {sums}.",
    "Dinheiro inicial, por número de jogadores: {sums}.",
  ],
  sum: ["{cash} with {seats}", "{cash} com {seats}"],
  top: [
    "A price that tops the market ends the game too.",
    "Uma cotação que chegue ao topo da bolsa também termina o jogo.",
  ],
  privates: ["The privates", "As privadas"],
  privatesLead: [
    "A private pays its owner at the start of each operating round, until it closes.",
    "Uma privada paga ao seu dono no início de cada ronda de operações, até fechar.",
  ],
  money: ["Where the money flows", "Por onde passa o dinheiro"],
  moneyLead: [
    "A corporation's treasury is not its president's money, and counts for nobody at the end. Paying out raises the share price, and withholding lowers it.",
    "A tesouraria de uma companhia não é dinheiro do presidente, e no fim não conta para ninguém. Distribuir faz subir a cotação, e reter fá-la descer.",
  ],
  phases: ["The phases", "As fases"],
  phasesLead: [
    "The bank sells trains in order, and the first of each type starts a phase at once. A route may have only as many stops as its train allows. Old trains rust without a refund, so watch what is next for sale.",
    "O banco vende os comboios por ordem, e o primeiro de cada tipo inicia logo uma fase. Um percurso só pode ter as paragens que o seu comboio permite. Os antigos enferrujam sem reembolso, por isso veja sempre qual é o próximo à venda.",
  ],
  differences: ["How {title} differs", "O que distingue {title}"],
  differencesLead: [
    "If you know another 18xx game, this is what to watch for.",
    "Se já conhece outro jogo 18xx, é a isto que deve estar atento.",
  ],
});

type Printed = Schema<"rail.v1.Components">;

function Brief({ title, printed }: { title: Title; printed: Printed }) {
  const { currency } = printed;
  const figures = {
    float: printed.float_percent,
    bank: money(printed.bank, currency),
  };
  const sums = Object.entries(printed.starting_cash).map(([seats, cash]) =>
    t("sum", { seats, cash: money(cash, currency) }),
  );
  const more: Record<string, string | false> = {
    auction: t("cash", { sums: formatList(sums) }),
    worth: printed.market.some(({ zone }) => zone === "end") && t("top"),
  };
  return (
    <Chapter
      title={t("brief", { title: title.name })}
      lead={`${say(title.summary)} ${t("briefLead", { count: printed.charters.length })}`}
    >
      <Points>
        {(["auction", "shares", "train", "worth"] as const).map((id) => (
          <Point key={id} picture={<Icon picture={PICTURES[id]} />} title={t(id)}>
            {t(`${id}Text`, figures)} {more[id]}
          </Point>
        ))}
      </Points>
    </Chapter>
  );
}

/** The guide to any rail title, from its listing and its components. */
export function RailGuide({ title, printed }: { title: Title; printed: Printed }) {
  return (
    <>
      <Brief title={title} printed={printed} />
      {title.differences.length > 0 && (
        <Chapter title={t("differences", { title: title.short_name })} lead={t("differencesLead")}>
          <Points>
            {title.differences.map(({ heading, explanation }, index) => (
              <Point key={heading.text} picture={<b>{index + 1}</b>} title={say(heading)}>
                {say(explanation)}
              </Point>
            ))}
          </Points>
        </Chapter>
      )}
      <Chapter title={t("money")} lead={t("moneyLead")}>
        <MoneyFlow />
      </Chapter>
      <Chapter title={t("phases")} lead={t("phasesLead")}>
        <Phases printed={printed} />
      </Chapter>
      <Chapter title={t("privates")} lead={t("privatesLead")}>
        <Privates printed={printed} />
      </Chapter>
    </>
  );
}
