import { effect } from "@preact/signals";
import { stored } from "../stored";
import { Button } from "../ui/Button";
import { catalogue, language } from "../words/catalogue";

const t = catalogue({
  language: ["Language", "Idioma"],
  theme: ["Appearance", "Aspeto"],
  light: ["Light", "Claro"],
  dark: ["Dark", "Escuro"],
  system: ["System", "Sistema"],
});

const THEMES = ["light", "dark", "system"] as const;
// Each in its own words, for a reader who knows no other.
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
