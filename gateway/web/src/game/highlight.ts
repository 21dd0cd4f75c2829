import { signal } from "@preact/signals";
import type { Fact } from "../api/types";

/** The log entry under the pointer or the focus, so that a table can show where it happened. */
export const highlightedFacts = signal<Fact[] | undefined>(undefined);
