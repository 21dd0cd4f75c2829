import { catalogue } from "../i18n/catalogue";
import { capitalised } from "../i18n/formats";
import { nameOf } from "../i18n/phrases";

/** The words that many parts of the table share. */
export const term = catalogue({
  bank: ["Bank", "Banco"],
  cash: ["Cash", "Dinheiro"],
  certificates: ["Certificates", "Certificados"],
  corporations: ["Corporations", "Companhias"],
  diesel: ["Diesel", "Diesel"],
  ipo: ["IPO", "Oferta inicial"],
  lastRun: ["Last run", "Última receita"],
  none: ["none", "nenhum"],
  par: ["Par", "Preço inicial"],
  phase: ["Phase", "Fase"],
  players: ["Players", "Jogadores"],
  pool: ["Pool", "Pool"],
  president: ["President", "Presidente"],
  price: ["Price", "Cotação"],
  priority: ["Priority", "Prioridade"],
  privates: ["Privates", "Privadas"],
  station: ["Station", "Estação"],
  stations: ["Stations left", "Estações por usar"],
  train: ["{train}-train", "comboio {train}"],
  trains: ["Trains", "Comboios"],
  treasury: ["Treasury", "Tesouraria"],
  worth: ["Net worth", "Património"],
});

export function trainName(train: string): string {
  return train === "D" ? term("diesel") : term("train", { train });
}

/** The name of a kind of token that belongs to no corporation. Its title translates the term `ID_token`. */
export function markerName(marker: string): string {
  return capitalised(nameOf({ id: `${marker}_token`, name: `${marker} token` }));
}

/** What kind of token has this owner: a station, or one of the title's markers. */
export function tokenName({ markers }: { markers: readonly string[] }, owner = ""): string {
  return markers.includes(owner) ? markerName(owner) : term("station");
}
