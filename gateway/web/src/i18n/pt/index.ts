import type { Translation } from "../translation";
import agendas from "./components/agendas.json";
import diplomacy from "./components/diplomacy.json";
import districtsAndGovernments from "./components/districts-and-governments.json";
import focusCards from "./components/focus-cards.json";
import leaders from "./components/leaders.json";
import rail from "./components/rail.json";
import terms from "./components/terms.json";
import wonders from "./components/wonders.json";
import accounts from "./phrases/accounts.json";
import civilizationLog from "./phrases/civilization-log.json";
import civilizationMoves from "./phrases/civilization-moves.json";
import civilizationQuestions from "./phrases/civilization-questions.json";
import civilizationRefusals from "./phrases/civilization-refusals.json";
import games from "./phrases/games.json";
import imports from "./phrases/imports.json";
import notices from "./phrases/notices.json";
import railLog from "./phrases/rail-log.json";
import railMoves from "./phrases/rail-moves.json";
import railNotes from "./phrases/rail-notes.json";
import railRefusals from "./phrases/rail-refusals.json";
import requests from "./phrases/requests.json";
import routes from "./phrases/routes.json";
import sheets from "./phrases/sheets.json";
import tournaments from "./phrases/tournaments.json";

const phrases = [
  railLog,
  railMoves,
  railNotes,
  railRefusals,
  accounts,
  civilizationLog,
  civilizationMoves,
  civilizationQuestions,
  civilizationRefusals,
  games,
  imports,
  notices,
  requests,
  routes,
  sheets,
  tournaments,
];
const components = [rail, agendas, diplomacy, districtsAndGovernments, focusCards, leaders, terms, wonders];

export const translation: Translation = {
  phrases: Object.assign({}, ...phrases),
  names: Object.assign({}, ...components.map((subject) => subject.names)),
  texts: Object.assign({}, ...components.map((subject) => subject.texts)),
};
