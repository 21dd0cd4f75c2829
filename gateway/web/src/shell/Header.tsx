import { useEffect, useRef } from "preact/hooks";
import { useLocation } from "preact-iso";
import { session } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { useNarrow } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { setCurrentPath, turns } from "./feed";
import { Notices } from "./Notices";
import { Preferences } from "./Preferences";
import "./Header.css";

const t = catalogue({
  skip: ["Skip to the content", "Saltar para o conteúdo"],
  sections: ["Sections", "Secções"],
  games: ["Games", "Jogos"],
  tournaments: ["Tournaments", "Torneios"],
  ratings: ["Ratings", "Classificações"],
  routes: ["Route finder", "Percursos"],
  learn: ["Learn", "Aprender"],
  menu: ["Menu", "Menu"],
  settings: ["Language and appearance", "Idioma e aspeto"],
  signIn: ["Sign in", "Entrar"],
  account: ["Account: {name}", "Conta: {name}"],
  turns: ["To play", "A jogar"],
});

const SECTIONS = ["games", "tournaments", "ratings", "routes", "learn"] as const;

/** Skips to the content without changing the fragment, in which a page may keep its state. */
function skip(event: Event) {
  event.preventDefault();
  const main = document.getElementById("main") as HTMLElement;
  main.tabIndex = -1;
  main.focus();
  main.onblur = () => main.removeAttribute("tabindex");
}

export function Header() {
  const { path } = useLocation();
  const narrow = useNarrow();
  const menu = useRef<HTMLDivElement>(null);
  useEffect(() => setCurrentPath(path), [path]);
  const name = session.value?.name;
  const sections = (
    <nav aria-label={t("sections")}>
      {SECTIONS.map((section) => (
        <a
          key={section}
          href={`/${section}`}
          aria-current={path.split("/")[1] === section ? "page" : undefined}
          onClick={() => narrow && menu.current?.hidePopover()}
        >
          {t(section)}
        </a>
      ))}
    </nav>
  );
  return (
    <header class="site-header">
      {/* biome-ignore lint/a11y/useValidAnchor: it does lead to a place in the page */}
      <a class="shell-skip" href="#main" onClick={skip}>
        {t("skip")}
      </a>
      <a class="shell-brand" href="/">
        <img src="/web/icon.svg" alt="" width={26} height={26} />
        Roundhouse
      </a>
      {!narrow && sections}
      <span class="shell-gap" />
      {turns.value > 0 && (
        <a class="shell-turns" href="/games?list=my_turn">
          <span>
            {t("turns")} <b>{turns.value}</b>
          </span>
        </a>
      )}
      <a class="shell-account" href="/account" aria-label={name && t("account", { name })}>
        <Icon name="person" />
        <bdi class={narrow && turns.value ? "visually-hidden" : ""}>{name ?? t("signIn")}</bdi>
      </a>
      <button type="button" popovertarget="shell-menu" aria-label={t(narrow ? "menu" : "settings")}>
        <Icon name={narrow ? "menu" : "settings"} />
      </button>
      <div ref={menu} id="shell-menu" popover="auto">
        {narrow && sections}
        <Preferences />
      </div>
      <Notices />
    </header>
  );
}
