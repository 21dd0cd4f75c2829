import type { Schema } from "../api/types";
import { TilePicture } from "../rail/map/FaceDrawing";
import "../rail/map/drawing.css";
import { catalogue } from "../i18n/catalogue";
import { formatList, money } from "../i18n/formats";
import { nameOf } from "../i18n/phrases";

type Printed = Schema<"rail.v1.Components">;
type Phase = Schema<"rail.v1.PrintedPhase">;

const t = catalogue({
  phase: ["Phase {id}", "Fase {id}"],
  price: ["The train costs", "O comboio custa"],
  stops: ["Its stops", "As suas paragens"],
  copies: ["Copies", "Exemplares"],
  unlimited: ["no limit", "sem limite"],
  limit: ["Train limit", "Limite de comboios"],
  rounds: ["Operating rounds", "Rondas de operações"],
  tiles: ["Tiles: {colours}", "Peças de cor {colours}"],
  start: ["The game begins here.", "O jogo começa aqui."],
  rusts: ["The {train}-trains rust.", "Os comboios {train} enferrujam."],
  forSale: ["Corporations may buy privates.", "As companhias podem comprar privadas."],
  closing: ["Privates that close: {privates}.", "Privadas que fecham: {privates}."],
  late: ["Red areas pay their higher revenue.", "As saídas rendem a receita mais alta."],
});

const mayStayOpen = ({ notes }: Schema<"rail.v1.PrintedPrivate">) =>
  notes.some(({ phrase }) => phrase?.key === "note.private_stays_open");

function changes(printed: Printed, phase: Phase, before: Phase | undefined): string[] {
  const rusting = printed.trains.find((train) => train.rusted_by === phase.id);
  const closing = printed.privates
    .filter((each) => each.closes_in === phase.id && !mayStayOpen(each))
    .map((each) => each.id);
  return [
    !before && t("start"),
    rusting && t("rusts", { train: rusting.id }),
    phase.privates_for_sale && !before?.privates_for_sale && t("forSale"),
    closing.length > 0 && t("closing", { privates: formatList(closing) }),
    phase.late && !before?.late && t("late"),
  ].filter((change) => typeof change === "string");
}

function Tiles({ printed, colours }: { printed: Printed; colours: readonly string[] }) {
  const names = colours.map((colour) => nameOf({ id: `colour.${colour}`, name: colour }));
  return (
    <span role="img" aria-label={t("tiles", { colours: formatList(names) })}>
      {colours.map((colour) => {
        const tile = printed.tiles.find(
          ({ face }) => face.colour === colour && face.stops[0]?.kind === "city",
        );
        return tile && <TilePicture key={colour} face={tile.face} size={44} pointy={printed.pointy} />;
      })}
    </span>
  );
}

export function Phases({ printed }: { printed: Printed }) {
  return (
    <ol class="learn-points">
      {printed.phases.map((phase, index) => {
        const train = printed.trains.find(({ id }) => id === phase.id);
        const figures = [
          [t("price"), money(train?.price ?? 0, printed.currency)],
          [t("stops"), train?.stops ?? t("unlimited")],
          [t("copies"), train?.copies ?? t("unlimited")],
          [t("limit"), phase.train_limit],
          [t("rounds"), phase.operating_rounds],
        ];
        return (
          <li key={phase.id} class="panel stack learn-phase">
            <div class="row spread">
              <h3>{t("phase", { id: phase.id })}</h3>
              <Tiles printed={printed} colours={phase.colours} />
            </div>
            <dl>
              {figures.map(([name, figure]) => (
                <div key={name} class="row spread">
                  <dt class="faint">{name}</dt>
                  <dd>{figure}</dd>
                </div>
              ))}
            </dl>
            <p>{changes(printed, phase, printed.phases[index - 1]).join(" ")}</p>
          </li>
        );
      })}
    </ol>
  );
}
