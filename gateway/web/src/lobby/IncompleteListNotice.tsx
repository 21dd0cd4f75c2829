import { catalogue } from "../i18n/catalogue";
import { Notice } from "../ui/Notice";

const t = catalogue({
  incomplete: [
    "The server has lost some finished games, so this list may lack some of yours.",
    "O servidor perdeu alguns jogos terminados, pelo que podem faltar alguns dos seus nesta lista.",
  ],
});

export function IncompleteListNotice() {
  return <Notice>{t("incomplete")}</Notice>;
}
