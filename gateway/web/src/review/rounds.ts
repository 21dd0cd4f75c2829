import { catalogue } from "../i18n/catalogue";

const t = catalogue({ auction: ["Auction", "Leilão"], SR: ["SR", "RB"], OR: ["OR", "RO"] });

/** The server's short name for a round, such as `OR 2.1`, in the reader's language. */
export function roundName(round: string): string {
  return round.replace(/^(auction|SR|OR)\b/, (word) => t(word as "auction" | "SR" | "OR"));
}
