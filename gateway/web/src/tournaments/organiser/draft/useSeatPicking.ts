import { useState } from "preact/hooks";
import { catalogue } from "../../../i18n/catalogue";
import { useAction } from "../../../ui/hooks";
import type { Command, Table } from "../../types";
import { sendCommand } from "../CommandForm";

const t = catalogue({
  swapped: ["{one} and {other} have changed places.", "{one} e {other} trocaram de lugar."],
  moved: ["{name} now sits at table {number}.", "{name} passa para a mesa {number}."],
});

/** An entrant at a table of the draft, or with no table one who has not qualified. */
export interface Place {
  entrant: string;
  name: string;
  table?: Table;
}

export type SeatPicking = ReturnType<typeof useSeatPicking>;

const seatOf = ({ entrant, table }: Place) => ({ entrant, round: table?.round, table: table?.number });

/** The organiser picks an entrant, and then another to swap with or a table to move to. */
export function useSeatPicking(id: string) {
  const [picked, hold] = useState<Place>();
  const [done, setDone] = useState("");
  const { run, busy, error } = useAction();
  const cancel = () => hold(undefined);

  function reset() {
    cancel();
    setDone("");
  }

  async function send(command: Command, report: string) {
    if (busy) return;
    if (await run(() => sendCommand(id, command))) setDone(report);
    cancel();
  }

  function isPicked(place: Place): boolean {
    return JSON.stringify(seatOf(place)) === JSON.stringify(picked && seatOf(picked));
  }

  function pick(place: Place) {
    if (isPicked(place)) return cancel();
    if (picked && picked.entrant !== place.entrant && (picked.table || place.table)) {
      const swap = { one: seatOf(picked), other: seatOf(place) };
      return send({ swap }, t("swapped", { one: picked.name, other: place.name }));
    }
    setDone("");
    hold(place);
  }

  function mayMoveTo({ round, group, entrants }: Table): boolean {
    return (
      picked?.table?.round === round && picked.table.group === group && !entrants.includes(picked.entrant)
    );
  }

  function moveTo({ number }: Table) {
    if (picked)
      send({ reseat: { seat: seatOf(picked), to_table: number } }, t("moved", { name: picked.name, number }));
  }

  return {
    picked,
    done,
    busy,
    error: picked || done ? undefined : error,
    isPicked,
    pick,
    cancel,
    reset,
    mayMoveTo,
    moveTo,
  };
}
