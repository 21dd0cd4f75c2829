import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { money } from "./formats";

/** The sign of the money of the title on screen. */
export const Currency = createContext("$");

/** Formats sums in the money of the nearest `Currency`. */
export function useMoney(): (amount: number) => string {
  const sign = useContext(Currency);
  return (amount) => money(amount, sign);
}
