import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

const subject = signal("");

/** Stands before the tab's title, such as "Your turn". */
export const tabSignal = signal("");

/** Follows it, and tells of the player's other games. */
export const feedSignal = signal("");

effect(() => {
  document.title = [tabSignal.value && `● ${tabSignal.value}`, feedSignal.value, subject.value, "Roundhouse"]
    .filter(Boolean)
    .join(" · ");
});

export function useTitle(title: string | undefined) {
  useEffect(() => {
    subject.value = title ?? "";
  }, [title]);
}
