import { useLayoutEffect, useState } from "preact/hooks";
import type { Printed } from "../rail/map/board";
import { linkTo, type Position } from "./link";
import { BadLink, emptyPosition, readLink } from "./reading";

interface State {
  position: Position;
  earlier: Position[];
  /** Why the address could not be read. It stays in the address bar until the board is changed. */
  fault?: string;
}

/** The position, which the address always holds, and the way back through its changes. */
export function usePosition(printed: Printed) {
  function opened(before?: State): State {
    const earlier = before ? [...before.earlier, before.position] : [];
    const fragment = location.hash.slice(1);
    try {
      return { position: fragment ? readLink(printed, fragment) : emptyPosition(printed), earlier };
    } catch (error) {
      if (!(error instanceof BadLink)) throw error;
      return { ...(before ?? { position: emptyPosition(printed), earlier }), fault: error.message };
    }
  }
  const [state, setState] = useState(opened);
  useLayoutEffect(() => {
    const reopen = () => setState(opened);
    addEventListener("hashchange", reopen);
    return () => removeEventListener("hashchange", reopen);
  }, []);

  function show(position: Position, earlier: Position[]) {
    history.replaceState(history.state, "", linkTo(position));
    setState({ position, earlier });
  }
  const last = state.earlier.at(-1);
  return {
    ...state,
    change: (part: Partial<Position>) =>
      show({ ...state.position, ...part }, [...state.earlier, state.position]),
    undo: last && (() => show(last, state.earlier.slice(0, -1))),
  };
}
