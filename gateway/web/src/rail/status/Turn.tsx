import { catalogue } from "../../i18n/catalogue";
import { money } from "../../i18n/formats";
import { CorporationToken } from "../map/CorporationToken";
import { Player, Stat, Stations, Trains } from "../pieces";
import { byId, useTable, type View } from "../table";
import { term } from "../terms";
import "./status.css";

const WAIT = ["Play goes on…", "O jogo prossegue…"] as const;

const task = catalogue<View["step"]>({
  auction: ["Buy, bid or pass", "Comprar, licitar ou passar"],
  stock: ["Buy or sell shares", "Comprar ou vender ações"],
  sc_home: ["Choose the home of SC", "Escolher a sede da SC"],
  home: ["{id} places its home", "{id} coloca a sede"],
  track: ["{id} lays track", "{id} constrói via"],
  token: ["{id} places a station", "{id} coloca uma estação"],
  run: ["{id} runs its trains", "{id} opera os comboios"],
  dividend: ["{id} pays out or withholds", "{id} distribui ou retém"],
  trains: ["{id} buys trains", "{id} compra comboios"],
  privates: ["{id} buys privates", "{id} compra privadas"],
  discard: ["Discard a train", "Descartar um comboio"],
  put_back: ["Put a token back", "Repor um marcador"],
  nwr_station: ["{id} moves a station", "{id} muda uma estação"],
  nwr_tile: ["{id} lays an extra tile", "{id} coloca uma peça extra"],
  offer: ["Answer the offer of {id}", "Responder à oferta da {id}"],
  rebellion: ["The rebellion breaks out", "A rebelião rebenta"],
  over: ["The game is over", "O jogo terminou"],
  unspecified: WAIT,
  extra_train: WAIT,
  between_rounds: WAIT,
  between_turns: WAIT,
  closures: WAIT,
});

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
  contest: ["Raise or drop out", "Subir ou desistir"],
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

function heading(view: View): string {
  if (view.step === "auction" && view.auction?.contested) return t("contest");
  if (view.step === "auction" && !view.auction) return t("par");
  return task(view.step, { id: view.operating });
}

/** The current step, and who is to act. */
export function Turn() {
  const { game, view, printed, moves, past } = useTable();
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
          <h2>{heading(view)}</h2>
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
  const { view } = useTable();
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
