import { catalogue } from "../i18n/catalogue";
import { loadComponents } from "../titles";
import { useLoad } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { useTitle } from "../ui/title";
import { Finder } from "./Finder";

const t = catalogue({ title: ["Route finder for 1882", "Calculadora de percursos de 1882"] });

export default function FinderPage() {
  useTitle(t("title"));
  const { data, error } = useLoad(() => loadComponents("1882"), []);
  return (
    <div class={data?.rail ? "full-screen" : "page"}>
      <h1 class="visually-hidden">{t("title")}</h1>
      {data?.rail ? <Finder printed={data.rail} /> : <Pending error={error} />}
    </div>
  );
}
