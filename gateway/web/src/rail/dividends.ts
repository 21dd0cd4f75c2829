import type { Update } from "../api/types";

export interface Dividend {
  /** Such as `2.1`. */
  round: string;
  corporation: string;
  revenue: number;
  paid_out: boolean;
}

/** Every dividend in the log, oldest first. */
export function dividendsIn(updates: readonly Update[]): Dividend[] {
  const found: Dividend[] = [];
  let [set, round] = [0, 0];
  for (const { event } of updates.flatMap((update) => update.facts)) {
    set = event?.rail?.stock_round_began?.number ?? set;
    round = event?.rail?.operating_round_began?.number ?? round;
    const declared = event?.rail?.dividend_declared;
    if (declared) found.push({ round: `${set}.${round}`, ...declared });
  }
  return found;
}
