import { catalogue } from "../i18n/catalogue";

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
  stations: ["Stations left", "Estações por usar"],
  train: ["{train}-train", "comboio {train}"],
  trains: ["Trains", "Comboios"],
  treasury: ["Treasury", "Tesouraria"],
  worth: ["Net worth", "Património"],
});

export function trainName(train: string): string {
  return train === "D" ? term("diesel") : term("train", { train });
}
