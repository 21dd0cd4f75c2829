import type { ComponentChildren } from "preact";
import { useLocation } from "preact-iso";
import { catalogue } from "../i18n/catalogue";
import { locale } from "../i18n/formats";
import { TITLES } from "../titles";
import { Tabs } from "../ui/Tabs";
import "../tournaments/tournaments.css";
import "./ratings.css";

const t = catalogue({ game: ["Game", "Jogo"] });

export function tenths(value: number, signDisplay: "negative" | "exceptZero" = "negative"): string {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return value.toLocaleString(locale(), { ...digits, signDisplay });
}

/** A tab for each title. The address holds the choice, so that a link keeps it. */
export function ByTitle({ show }: { show(title: string): ComponentChildren }) {
  const { path, query, route } = useLocation();
  return (
    <Tabs
      label={t("game")}
      tabs={Object.entries(TITLES).map(([id, { shortName }]) => ({
        id,
        label: shortName,
        content: show(id),
      }))}
      chosen={query.title ?? ""}
      onChoose={(title) => route(`${path}?title=${title}`, true)}
    />
  );
}
