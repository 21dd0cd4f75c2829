import { useLayoutEffect, useRef } from "preact/hooks";

const NEAR_PIXELS = 40;

/** Keeps a list scrolled to its end as `inputs` change, unless the reader has scrolled away from there. */
export function useAutoScroll(inputs: readonly unknown[]) {
  const ref = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  function toEnd() {
    if (following.current && ref.current) ref.current.scrollTop = ref.current.scrollHeight;
  }
  useLayoutEffect(toEnd, inputs);
  useLayoutEffect(() => {
    const sizes = new ResizeObserver(toEnd);
    if (ref.current) sizes.observe(ref.current);
    return () => sizes.disconnect();
  }, []);
  const top = useRef(0);
  function onScroll({ currentTarget: list }: { currentTarget: HTMLElement }) {
    if (list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_PIXELS) following.current = true;
    else if (list.scrollTop < top.current) following.current = false;
    top.current = list.scrollTop;
  }
  return { ref, onScroll, following };
}
