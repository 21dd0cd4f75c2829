import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { Icon } from "../ui/Icon";
import { Differences } from "./Differences";
import { MoneyFlow } from "./MoneyFlow";
import { Phases } from "./Phases";
import { Chapter, Point, Points } from "./parts";
import { PICTURES } from "./pictures";

const t = catalogue({
  brief: ["The game in brief", "O jogo em resumo"],
  briefLead: [
    "You are an investor on the Canadian prairie. You buy shares in {count} railway corporations, and run those of which you hold the most. The richest player wins, however the railways fare.",
    "Investe nas pradarias do Canadá. Compra ações de {count} companhias ferroviárias e dirige aquelas de que tiver mais. Ganha o jogador mais rico, corra como correr a vida às companhias.",
  ],
  auction: ["First, an auction", "Primeiro, um leilão"],
  auctionText: [
    "The {count} privates are sold, cheapest first. Each brings an income, a share or a power.",
    "Vendem-se {count} privadas, a começar pela mais barata. Cada uma traz um rendimento, uma ação ou um poder.",
  ],
  shares: ["Stock rounds", "Rondas de bolsa"],
  sharesText: [
    "In turn, sell any shares and buy one, until everybody passes. A corporation floats once 60% of it is sold.",
    "Na sua vez, venda as ações que quiser e compre uma, até todos passarem. Uma companhia flutua quando 60% dela estão vendidos.",
  ],
  train: ["Operating rounds", "Rondas de operações"],
  trainText: [
    "Each corporation lays track, places a station, runs its trains, pays out or withholds, and buys trains. Then comes another stock round.",
    "Cada companhia coloca via e uma estação, faz circular os comboios, distribui ou retém, e compra comboios. Segue-se nova ronda de bolsa.",
  ],
  worth: ["The end", "O fim"],
  worthText: [
    "When the bank breaks, a president goes bankrupt or a price tops the market, add up your cash, shares and privates.",
    "Quando o banco se esgota, um presidente vai à falência ou uma cotação chega ao topo, some o seu dinheiro, ações e privadas.",
  ],
  money: ["Where the money flows", "Por onde passa o dinheiro"],
  moneyLead: [
    "A corporation's treasury is not its president's money, and counts for nobody at the end. Paying out raises the share price, and withholding lowers it.",
    "A tesouraria de uma companhia não é dinheiro do presidente, e no fim não conta para ninguém. Distribuir faz subir a cotação, e reter fá-la descer.",
  ],
  phases: ["The phases", "As fases"],
  phasesLead: [
    "The bank sells trains in order, and the first of each type starts a phase at once. A train's number is how many stops it may visit. Old trains rust without a refund, so watch what is next for sale.",
    "O banco vende os comboios por ordem, e o primeiro de cada tipo inicia logo uma fase. O número de um comboio diz quantas paragens pode fazer. Os antigos enferrujam sem reembolso, por isso veja sempre qual é o próximo à venda.",
  ],
  differences: ["If you know 1830", "Se conhece o 1830"],
  differencesLead: [
    "Shares, presidencies and routes work as you expect. This is what is new.",
    "As ações, as presidências e os percursos funcionam como espera. Eis o que há de novo.",
  ],
});

export function RailGuide({ printed }: { printed: Schema<"rail.v1.Components"> }) {
  return (
    <>
      <Chapter title={t("brief")} lead={t("briefLead", { count: printed.charters.length })}>
        <Points>
          {(["auction", "shares", "train", "worth"] as const).map((id) => (
            <Point key={id} picture={<Icon picture={PICTURES[id]} />} title={t(id)}>
              {t(`${id}Text`, { count: printed.privates.length })}
            </Point>
          ))}
        </Points>
      </Chapter>
      <Chapter title={t("money")} lead={t("moneyLead")}>
        <MoneyFlow />
      </Chapter>
      <Chapter title={t("phases")} lead={t("phasesLead")}>
        <Phases printed={printed} />
      </Chapter>
      <Chapter title={t("differences")} lead={t("differencesLead")}>
        <Differences printed={printed} />
      </Chapter>
    </>
  );
}
