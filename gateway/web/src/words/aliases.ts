// A page may call seats otherwise than the server does, as "Bot 2" for one of two named "standard".
import type { Phrase } from "../api/types";

const plainNames = new WeakMap<readonly string[], readonly string[]>();

/** Gives back `aliases`. Passed to `say`, they stand in the server's English too, in place of its `plain` names. */
export function aliased(plain: readonly string[], aliases: string[]): string[] {
  plainNames.set(aliases, plain);
  return aliases;
}

/** In the order in which the English names them. */
function seatsIn(phrase: Phrase): number[] {
  return phrase.arguments.flatMap((each) => (each.phrase ? seatsIn(each.phrase) : (each.seat ?? [])));
}

/** A name is swapped only where it stands as often as its seats do, so that it is certain which is which. */
export function withAliases(phrase: Phrase, english: string, names: readonly string[]): string {
  const plain = plainNames.get(names) ?? [];
  const seats = seatsIn(phrase);
  const sought = seats.flatMap((seat) => plain[seat] || []).sort((a, b) => b.length - a.length);
  if (!sought.length) return english;
  const any = sought.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${any})(?![\\p{L}\\p{N}])`, "gu");
  const found: string[] = english.match(pattern) ?? [];
  let index = 0;
  return english.replace(pattern, (name) => {
    const namesakes = seats.filter((seat) => plain[seat] === name);
    const earlier = found.slice(0, index++).filter((each) => each === name).length;
    const certain = found.filter((each) => each === name).length === namesakes.length;
    return (certain && names[namesakes[earlier] ?? -1]) || name;
  });
}
