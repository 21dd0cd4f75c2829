import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Refusal } from "../api/client";

/** A `Refusal` is only shown to the reader. Any other error is a bug, which also goes to the console. */
function reportIfBug(error: unknown): unknown {
  if (!(error instanceof Refusal)) reportError(error);
  return error;
}

/**
 * Loads when `inputs` change, and on `reload`, which keeps the old data in sight meanwhile.
 * A search should take the signal: the server runs a client's searches in turn, so a stale one delays the next.
 */
export function useLoad<T>(load: (signal: AbortSignal) => Promise<T>, inputs: readonly unknown[]) {
  const [reloads, setReloads] = useState(0);
  const [result, setResult] = useState<{ inputs?: readonly unknown[]; data?: T; error?: unknown }>({});
  useEffect(() => {
    const loading = new AbortController();
    const { signal } = loading;
    load(signal).then(
      (data) => signal.aborted || setResult({ inputs, data }),
      (error) => signal.aborted || setResult({ inputs, error: reportIfBug(error) }),
    );
    return () => loading.abort();
  }, [...inputs, reloads]);
  const { data, error } = result.inputs?.every((input, index) => Object.is(input, inputs[index]))
    ? result
    : ({} as typeof result);
  return { data, error, reload: () => setReloads((count) => count + 1) };
}

/**
 * The state of an action that a button starts. `run` ignores calls while busy, and resolves to whether it
 * succeeded.
 */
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
      setState({ busy: false, error: reportIfBug(error) });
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
