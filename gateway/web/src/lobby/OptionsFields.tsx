import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { Check } from "../ui/Field";
import { Select } from "../ui/Select";
import { NumberField } from "./NumberField";
import "./fields.css";

export type Options = Schema<"game.v1.OptionsInput">;
type Rail = NonNullable<Options["rail"]>;
type Civilization = NonNullable<Options["civilization"]>;

const t = catalogue({
  rebellion: ["North West Rebellion", "Rebelião do Noroeste"],
  rebellionHint: [
    "Whether players know which train sets it off.",
    "Se os jogadores sabem que comboio a desencadeia.",
  ],
  hidden: ["Its train is secret", "O comboio é secreto"],
  open: ["Its train is known", "O comboio é conhecido"],
  whatIf: ["Allow hints on where to build", "Permitir sugestões de onde construir"],
  hints: ["Hints on where to build", "Sugestões de onde construir"],
  allowed: ["Allowed", "Permitidas"],
  barred: ["Not allowed", "Não permitidas"],
  unlimited: ["Play goes on until somebody wins", "Joga-se até alguém vencer"],
  map: ["Map", "Mapa"],
  placed: ["Players place forts and capitals", "Os jogadores colocam fortes e capitais"],
  ready: ["Ready-made: play starts at once", "Já feito: o jogo começa logo"],
  explore: ["Exploring", "Exploração"],
  capital: ["From capital tiles, as in the rules", "Das peças de capital, como nas regras"],
  edge: ["From any edge of the map", "De qualquer orla do mapa"],
  rounds: ["Last round", "Última ronda"],
  roundsHint: [
    "Leave it empty to play until somebody wins.",
    "Deixe em branco para jogar até alguém vencer.",
  ],
});

/** Each option's name and chosen value, for display. */
export function optionsInWords(title: string, { rail, civilization }: Options = {}): [string, string][] {
  if (title === "1882")
    return [
      [t("rebellion"), t(rail?.rebellion === "open" ? "open" : "hidden")],
      [t("hints"), t(rail?.what_if === false ? "barred" : "allowed")],
    ];
  return [
    [t("map"), t(civilization?.map === "ready_made" ? "ready" : "placed")],
    [t("explore"), t(civilization?.explore_from === "any_edge" ? "edge" : "capital")],
    [t("rounds"), String(civilization?.round_limit || t("unlimited"))],
  ];
}

interface Props {
  title: string;
  /** Clear it when the title changes: the server refuses another title's options. */
  value: Options | undefined;
  onChange(value: Options): void;
}

export function OptionsFields({ title, value, onChange }: Props) {
  if (title === "1882") {
    const rail = value?.rail ?? {};
    return (
      <div class="lobby-fields">
        <Select<NonNullable<Rail["rebellion"]>>
          label={t("rebellion")}
          hint={t("rebellionHint")}
          value={rail.rebellion ?? "hidden"}
          choices={[
            ["hidden", t("hidden")],
            ["open", t("open")],
          ]}
          onChange={(rebellion) => onChange({ rail: { ...rail, rebellion } })}
        />
        <Check
          label={t("whatIf")}
          checked={rail.what_if ?? true}
          onChange={(what_if) => onChange({ rail: { ...rail, what_if } })}
        />
      </div>
    );
  }
  const chosen = value?.civilization ?? {};
  const set = (change: Civilization) => onChange({ civilization: { ...chosen, ...change } });
  return (
    <div class="lobby-fields">
      <Select<NonNullable<Civilization["map"]>>
        label={t("map")}
        value={chosen.map ?? "placed"}
        choices={[
          ["placed", t("placed")],
          ["ready_made", t("ready")],
        ]}
        onChange={(map) => set({ map })}
      />
      <Select<NonNullable<Civilization["explore_from"]>>
        label={t("explore")}
        value={chosen.explore_from ?? "capital_tile"}
        choices={[
          ["capital_tile", t("capital")],
          ["any_edge", t("edge")],
        ]}
        onChange={(explore_from) => set({ explore_from })}
      />
      <NumberField
        label={t("rounds")}
        hint={t("roundsHint")}
        min={1}
        max={1000}
        optional
        value={chosen.round_limit}
        onChange={(round_limit) => set({ round_limit })}
      />
    </div>
  );
}
