import { effect } from "@preact/signals";
import { catalogue, language } from "../i18n/catalogue";
import { stored } from "../stored";
import { Button } from "../ui/Button";

const t = catalogue({
  language: ["Language", "Idioma"],
  theme: ["Appearance", "Aspeto"],
  light: ["Light", "Claro"],
  dark: ["Dark", "Escuro"],
  system: ["System", "Sistema"],
});

const THEMES = ["light", "dark", "system"] as const;
// Each language is named in itself, for a reader who knows no other.
const LANGUAGES = [
  ["en", "English"],
  ["pt", "Português"],
] as const;

const theme = stored<(typeof THEMES)[number]>("theme", "system");
effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function Preferences() {
  return (
    <>
      <fieldset>
        <legend>{t("language")}</legend>
        {LANGUAGES.map(([code, name]) => (
          <Button
            key={code}
            lang={code}
            aria-pressed={language.value === code}
            onClick={() => {
              language.value = code;
            }}
          >
            {name}
          </Button>
        ))}
      </fieldset>
      <fieldset>
        <legend>{t("theme")}</legend>
        {THEMES.map((each) => (
          <Button
            key={each}
            aria-pressed={theme.value === each}
            onClick={() => {
              theme.value = each;
            }}
          >
            {t(each)}
          </Button>
        ))}
      </fieldset>
    </>
  );
}
