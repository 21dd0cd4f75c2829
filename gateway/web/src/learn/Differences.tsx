import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { translate } from "../i18n/phrases";
import { Icon } from "../ui/Icon";
import { Point, Points } from "./parts";
import { PICTURES } from "./pictures";

const t = catalogue({
  track: ["Two tiles a turn", "Duas peças por turno"],
  trackText: [
    "A corporation may lay a second yellow tile, for a fee, so lines grow fast. An upgrade is the turn's only tile.",
    "Uma companhia pode pagar por uma segunda peça amarela, e por isso as linhas crescem depressa. Uma melhoria é a única peça do turno.",
  ],
  river: ["Rivers run between hexes", "Os rios correm entre hexágonos"],
  rebellion: ["The North West Rebellion", "A rebelião do Noroeste"],
  rebellionText: ["An area of the map is marked for it.", "Há uma zona do mapa marcada para ela."],
  neutralText: [
    "Most corporations may place one for free, instead of a station.",
    "Quase todas as companhias podem colocar um de graça, em vez de uma estação.",
  ],
  neutral: ["Neutral tokens, and CN", "Os marcadores neutros e a CN"],
  home: ["SC arrives where it likes", "A SC nasce onde quiser"],
  fish: ["Two ways to earn more", "Duas formas de render mais"],
  train: ["Fewer trains", "Menos comboios"],
  trainText: [
    "The 3-train has only {three} copies, the 4-train {four} and the 5-train {five}, so phases come sooner.",
    "O comboio 3 só tem {three} exemplares, o 4 tem {four} e o 5 tem {five}, pelo que as fases chegam mais cedo.",
  ],
  worth: ["A shorter game", "Um jogo mais curto"],
  worthText: [
    "The bank is smaller, and so is your starting cash. A price that reaches the top of the market also ends the game.",
    "O banco é mais pequeno, e o seu dinheiro inicial também. Uma cotação que chegue ao topo da bolsa também termina o jogo.",
  ],
});

/** How 1882 differs from 1830, in the components' own words where possible. */
export function Differences({ printed }: { printed: Schema<"rail.v1.Components"> }) {
  const textOfNotes = (notes: readonly (Schema<"rail.v1.Note"> | undefined)[] = []) =>
    notes.map((note) => note && translate(note.phrase, note.text)).join(" ");
  const key = (...ids: string[]) =>
    textOfNotes(ids.map((id) => printed.map_key.find((mark) => mark.id === id)?.note));
  const charter = (id: string) => textOfNotes(printed.charters.find((each) => each.id === id)?.notes);
  const copies = (id: string) => printed.trains.find((train) => train.id === id)?.copies ?? 0;
  const points = [
    ["track", t("trackText")],
    ["river", key("river")],
    ["train", t("trainText", { three: copies("3"), four: copies("4"), five: copies("5") })],
    ["rebellion", `${t("rebellionText")} ${key("rebellion")}`],
    ["neutral", `${key("neutral")} ${t("neutralText")}`],
    ["home", charter("SC")],
    ["fish", key("fishing_exit", "hudson_bay")],
    ["worth", t("worthText")],
  ] as const;
  return (
    <Points>
      {points.map(([id, text]) => (
        <Point key={id} picture={<Icon picture={PICTURES[id]} />} title={t(id)}>
          {text}
        </Point>
      ))}
    </Points>
  );
}
