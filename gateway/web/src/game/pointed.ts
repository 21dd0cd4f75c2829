import { signal } from "@preact/signals";
import type { Schema } from "../api/types";

/** The lines of the log that the pointer or the focus is on, so that a table can show where they happened. */
export const pointed = signal<Schema<"api.v1.Fact">[] | undefined>(undefined);
