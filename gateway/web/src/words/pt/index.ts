import type { Translation } from "../phrases";

export const translation: Translation = { phrases: {}, names: {}, texts: {} };
