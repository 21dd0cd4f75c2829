import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";

const subject = signal("");

/** The first part of the browser tab's title, such as "Your turn". */
export const titleAlert = signal("");

/** The second part of the title, about the player's other games. */
export const titleFeedStatus = signal("");

effect(() => {
  document.title = [
    titleAlert.value && `● ${titleAlert.value}`,
    titleFeedStatus.value,
    subject.value,
    "Roundhouse",
  ]
    .filter(Boolean)
    .join(" · ");
});

export function useTitle(title: string | undefined) {
  useEffect(() => {
    subject.value = title ?? "";
  }, [title]);
}
