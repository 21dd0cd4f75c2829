import type { ComponentChildren } from "preact";
import { useLocation } from "preact-iso";
import { catalogue } from "../i18n/catalogue";
import { locale } from "../i18n/formats";
import { titles } from "../titles";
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
      tabs={titles.value.map(({ id, short_name }) => ({
        id,
        label: short_name,
        content: show(id),
      }))}
      chosen={query.title ?? ""}
      onChoose={(title) => route(`${path}?${new URLSearchParams({ title })}`, true)}
    />
  );
}
