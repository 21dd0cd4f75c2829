import { useLayoutEffect, useState } from "preact/hooks";
import type { Printed } from "../rail/map/board";
import { linkTo, type Position } from "./link";
import { BadLink, emptyPosition, readLink } from "./readLink";

interface State {
  position: Position;
  undoStack: Position[];
  /** Why the URL could not be parsed. The bad URL stays in the address bar until the board is edited. */
  linkError?: string;
}

/** The finder's position, kept in the URL, with undo. */
export function usePosition(printed: Printed) {
  function readAddress(before?: State): State {
    const undoStack = before ? [...before.undoStack, before.position] : [];
    try {
      return { position: readLink(printed, location.hash.slice(1)), undoStack };
    } catch (error) {
      if (!(error instanceof BadLink)) throw error;
      return { ...(before ?? { position: emptyPosition(printed), undoStack }), linkError: error.message };
    }
  }
  const [state, setState] = useState(readAddress);
  useLayoutEffect(() => {
    const reopen = () => setState(readAddress);
    addEventListener("hashchange", reopen);
    return () => removeEventListener("hashchange", reopen);
  }, []);

  function show(position: Position, undoStack: Position[]) {
    history.replaceState(history.state, "", linkTo(position));
    setState({ position, undoStack });
  }
  const last = state.undoStack.at(-1);
  return {
    ...state,
    change: (part: Partial<Position>) =>
      show({ ...state.position, ...part }, [...state.undoStack, state.position]),
    undo: last && (() => show(last, state.undoStack.slice(0, -1))),
  };
}
