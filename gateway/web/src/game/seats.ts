import type { Schema } from "../api/types";
import { registerAliases } from "../i18n/aliases";
import { catalogue } from "../i18n/catalogue";

type Seated = { seats: Schema<"api.v1.Seat">[] };

const t = catalogue({
  open: ["Open seat", "Lugar livre"],
  link: ["Kept for a friend", "Reservado a um amigo"],
  standard: ["Bot", "Bot"],
  random: ["Random bot", "Bot aleatório"],
});

export function isVacant(seat: Schema<"api.v1.Seat"> | undefined): boolean {
  return Boolean(seat?.open || seat?.link);
}

export function seatsOf({ seats }: Seated, player: string | undefined): number[] {
  return seats.flatMap((seat, index) => (player && seat.player === player ? [index] : []));
}

/** The display name of each seat. Seats with the same name, as in hot-seat play, are numbered. */
export function namesOf({ seats }: Seated): string[] {
  const names = seats.map(({ open, link, bot, name }) => {
    if (open || link) return t(link ? "link" : "open");
    return name === bot && (bot === "standard" || bot === "random") ? t(bot) : name;
  });
  const distinct = names.map((name, seat) =>
    isVacant(seats[seat]) || names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} ${seat + 1}`,
  );
  const plain = seats.map((seat) => seat.name);
  return registerAliases(plain, distinct);
}
