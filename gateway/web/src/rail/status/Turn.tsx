import { catalogue } from "../../i18n/catalogue";
import { translate } from "../../i18n/phrases";
import { CorporationToken } from "../map/CorporationToken";
import { Player, Stat, Stations, Trains } from "../pieces";
import { byId, useTable, type View } from "../table";
import { term } from "../terms";
import "./status.css";

/** The steps that every title has. The view's prompt names the others. */
const TASKS = {
  auction: ["Buy, bid or pass", "Comprar, licitar ou passar"],
  stock: ["Buy or sell shares", "Comprar ou vender ações"],
  home: ["{id} places its home", "{id} coloca a sede"],
  track: ["{id} lays track", "{id} constrói via"],
  token: ["{id} places a station", "{id} coloca uma estação"],
  run: ["{id} runs its trains", "{id} opera os comboios"],
  dividend: ["{id} pays out or withholds", "{id} distribui ou retém"],
  trains: ["{id} buys trains", "{id} compra comboios"],
  privates: ["{id} buys privates", "{id} compra privadas"],
  discard: ["Discard a train", "Descartar um comboio"],
  put_back: ["Put a token back", "Repor um marcador"],
  offer: ["Answer the offer of {id}", "Responder à oferta da {id}"],
  over: ["The game is over", "O jogo terminou"],
} as const;
const task = catalogue(TASKS);
const isTask = (step: string): step is keyof typeof TASKS => step in TASKS;

const ending = catalogue<View["ending"]>({
  unspecified: ["It ended early.", "Terminou mais cedo."],
  bank: ["The bank ran out of money.", "O banco ficou sem dinheiro."],
  bankrupt: ["A president went bankrupt.", "Um presidente foi à falência."],
  stock_market: ["A price reached the end of the market.", "Uma cotação chegou ao fim da bolsa."],
  manual: ["Everybody agreed to stop.", "Todos concordaram em parar."],
});

const t = catalogue({
  yours: ["Your turn", "É a sua vez"],
  waiting: ["Waiting for", "À espera de"],
  goesOn: ["Play goes on…", "O jogo prossegue…"],
  contest: ["Raise or drop out", "Subir ou desistir"],
  offer: ["Answer the offer of {name}", "Responder à oferta de {name}"],
  par: ["Set the par price", "Fixar o preço inicial"],
  steps: ["Steps of the turn", "Passos do turno"],
  track: ["Track", "Via"],
  token: ["Station", "Estação"],
  run: ["Run", "Percurso"],
  dividend: ["Dividend", "Dividendo"],
  trains: ["Trains", "Comboios"],
  privates: ["Privates", "Privadas"],
});

const STEPS = ["track", "token", "run", "dividend", "trains", "privates"] as const;

function heading(view: View, names: string[]): string {
  if (view.prompt) return translate(view.prompt.phrase, view.prompt.text, names);
  if (view.step === "auction" && view.auction?.contested) return t("contest");
  if (view.step === "auction" && !view.auction) return t("par");
  const buyer = view.offer?.buyer_seat;
  if (buyer !== undefined) return t("offer", { name: names[buyer] ?? "" });
  return isTask(view.step) ? task(view.step, { id: view.placing_home || view.operating }) : t("goesOn");
}

/** The current step, and who is to act. */
export function Turn() {
  const { game, view, printed, moves, names, past, money } = useTable();
  const [seat] = game.to_act;
  if (game.finished && !past)
    return (
      <div>
        <h2>{task("over")}</h2>
        <p class="faint">{ending(view.ending)}</p>
      </div>
    );
  return (
    <>
      <div class="rail-turn" aria-live="polite">
        {view.operating && <CorporationToken charter={byId(printed.charters, view.operating)} size={36} />}
        <div>
          <h2>{heading(view, names)}</h2>
          {seat !== undefined && (
            <p>
              {moves.length > 0 ? <b class="rail-yours">{t("yours")}</b> : <span>{t("waiting")}</span>}
              <Player seat={seat} />
              <span class="faint">{money(view.players[seat]?.cash ?? 0)}</span>
            </p>
          )}
        </div>
      </div>
      <Operator />
    </>
  );
}

function Operator() {
  const { view, money } = useTable();
  const corporation = byId(view.corporations, view.operating);
  if (!corporation) return null;
  return (
    <>
      <ol class="rail-steps" aria-label={t("steps")}>
        {STEPS.map((step) => (
          <li key={step} aria-current={step === view.step ? "step" : undefined}>
            {t(step)}
          </li>
        ))}
      </ol>
      <dl class="rail-stats rail-operator">
        <Stat name={term("treasury")}>{money(corporation.cash)}</Stat>
        <Stat name={term("price")}>{money(corporation.cell?.price ?? 0)}</Stat>
        <Stat name={term("trains")}>
          <Trains trains={corporation.trains} />
        </Stat>
        <Stat name={term("stations")}>
          <Stations corporation={corporation} />
        </Stat>
      </dl>
    </>
  );
}
