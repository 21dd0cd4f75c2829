import { effect, type Signal, signal } from "@preact/signals";

/** A signal that is saved in localStorage and shared between tabs, where the browser allows storage. */
export function stored<T>(name: string, initial: T): Signal<T> {
  const key = `roundhouse.${name}`;
  const read = (): T => {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null") ?? initial;
    } catch {
      return initial;
    }
  };
  const value = signal(read());
  effect(() => {
    const json = JSON.stringify(value.value);
    try {
      if (json !== JSON.stringify(read())) localStorage.setItem(key, json);
    } catch {
      // Without storage the value lasts as long as the page.
    }
  });
  addEventListener("storage", (event) => {
    if (event.key === key) value.value = read();
  });
  return value;
}
