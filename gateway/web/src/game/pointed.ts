import { signal } from "@preact/signals";
import type { Fact } from "../api/types";

/** The lines of the log that the pointer or the focus is on, so that a table can show where they happened. */
export const pointed = signal<Fact[] | undefined>(undefined);
