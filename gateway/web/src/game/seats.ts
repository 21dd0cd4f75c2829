import type { Schema } from "../api/types";
import { aliased } from "../words/aliases";
import { catalogue } from "../words/catalogue";

type Seated = { seats: Schema<"api.v1.Seat">[] };

const t = catalogue({
  open: ["Open seat", "Lugar livre"],
  standard: ["Bot", "Bot"],
  random: ["Random bot", "Bot aleatório"],
});

export function seatsOf({ seats }: Seated, player: string | undefined): number[] {
  return seats.flatMap((seat, index) => (player && seat.player === player ? [index] : []));
}

/** By seat. Seats of one name, such as those of hot-seat play, are numbered. */
export function namesOf({ seats }: Seated): string[] {
  const names = seats.map(({ open, bot, name }) => {
    if (open) return t("open");
    return name === bot && (bot === "standard" || bot === "random") ? t(bot) : name;
  });
  const distinct = names.map((name, seat) =>
    seats[seat]?.open || names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} ${seat + 1}`,
  );
  const plain = seats.map((seat) => seat.name);
  return aliased(plain, distinct);
}
