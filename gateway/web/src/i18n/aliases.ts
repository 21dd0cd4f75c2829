// A page may name seats differently from the server, such as "Bot 2" for one of two named "standard".
import type { Phrase } from "../api/types";

const plainNames = new WeakMap<readonly string[], readonly string[]>();

/** Returns `aliases`. When that array is passed to `translate`, its names replace the `plain` ones in English too. */
export function registerAliases(plain: readonly string[], aliases: string[]): string[] {
  plainNames.set(aliases, plain);
  return aliases;
}

/** The seats that a phrase names, in the order of its English sentence. */
function seatsIn(phrase: Phrase): number[] {
  return phrase.arguments.flatMap((each) => (each.phrase ? seatsIn(each.phrase) : (each.seat ?? [])));
}

/** Replaces a name only if it occurs as often as its seats do, so that each occurrence's seat is certain. */
export function withAliases(phrase: Phrase, english: string, names: readonly string[]): string {
  const plain = plainNames.get(names) ?? [];
  const seats = seatsIn(phrase);
  const searched = seats.flatMap((seat) => plain[seat] || []).sort((a, b) => b.length - a.length);
  if (!searched.length) return english;
  const any = searched.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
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
