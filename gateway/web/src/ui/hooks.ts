import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "../api/client";

/** A refusal is for the reader. Anything else is a fault of ours, which the console must show too. */
function noted(error: unknown): unknown {
  if (!(error instanceof Refusal)) reportError(error);
  return error;
}

/**
 * Loads when `inputs` change, and on `reload`, which keeps the old data in sight meanwhile.
 * A search should take the signal: the server runs a client's searches in turn, so a stale one delays the next.
 */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>, inputs: readonly unknown[]) {
  const [round, setRound] = useState(0);
  const [result, setResult] = useState<{ inputs?: readonly unknown[]; data?: T; error?: unknown }>({});
  useEffect(() => {
    const loading = new AbortController();
    const { signal } = loading;
    load(signal).then(
      (data) => signal.aborted || setResult({ inputs, data }),
      (error) => signal.aborted || setResult({ inputs, error: noted(error) }),
    );
    return () => loading.abort();
  }, [...inputs, round]);
  const { data, error } = result.inputs?.every((input, index) => Object.is(input, inputs[index]))
    ? result
    : ({} as typeof result);
  return { data, error, reload: () => setRound((count) => count + 1) };
}

/** For what a button sets off. `run` does one thing at a time, and says whether it succeeded. */
export function useAction() {
  const running = useRef(false);
  const [state, setState] = useState<{ busy: boolean; error?: unknown }>({ busy: false });
  async function run(action: () => Promise<unknown>): Promise<boolean> {
    if (running.current) return false;
    running.current = true;
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
      return true;
    } catch (error) {
      setState({ busy: false, error: noted(error) });
      return false;
    } finally {
      running.current = false;
    }
  }
  return { ...state, run };
}

/** Whether the screen is a phone's. Style sheets use the same width. */
export function useNarrow(): boolean {
  const [query] = useState(() => matchMedia("(max-width: 800px)"));
  const [narrow, setNarrow] = useState(query.matches);
  useEffect(() => {
    query.onchange = () => setNarrow(query.matches);
    return () => {
      query.onchange = null;
    };
  }, [query]);
  return narrow;
}

/** Calls `read` before the first paint, and again whenever the URL's fragment changes. */
export function useFragment(read: (fragment: string) => void, inputs: readonly unknown[]) {
  useLayoutEffect(() => {
    const listener = () => read(location.hash.slice(1));
    listener();
    addEventListener("hashchange", listener);
    return () => removeEventListener("hashchange", listener);
  }, inputs);
}
