// A page may call seats otherwise than the server does, as "Bot 2" for one of two named "standard".
import type { Schema } from "../api/types";

const plainNames = new WeakMap<readonly string[], readonly string[]>();

/** Gives back `aliases`. Passed to `say`, they stand in the server's English too, in place of its `plain` names. */
export function aliased(plain: readonly string[], aliases: string[]): string[] {
  plainNames.set(aliases, plain);
  return aliases;
}

/** A name is swapped only where it is certain which seat it stands for. */
export function withAliases(
  phrase: Schema<"base.v1.Phrase">,
  english: string,
  names: readonly string[],
): string {
  const plain = plainNames.get(names) ?? [];
  const seats = [...new Set(phrase.arguments.flatMap(({ seat }) => seat ?? []))];
  return seats.reduce((text, seat) => {
    const name = plain[seat];
    if (!name || seats.some((other) => other !== seat && plain[other] === name)) return text;
    const pieces = text.split(name);
    return pieces.length === 2 ? pieces.join(names[seat]) : text;
  }, english);
}
