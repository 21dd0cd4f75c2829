import { catalogue } from "../i18n/catalogue";
import { useTitle } from "../ui/title";

const t = catalogue({
  title: ["There is no such page", "Esta página não existe"],
  home: ["Go to the start", "Ir para o início"],
});

export function NotFound() {
  useTitle(t("title"));
  return (
    <div class="page shell-message">
      <h1>{t("title")}</h1>
      <a class="button primary" href="/">
        {t("home")}
      </a>
    </div>
  );
}
