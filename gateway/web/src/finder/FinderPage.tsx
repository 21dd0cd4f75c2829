import { useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { loadComponents, railTitles, shortTitleName } from "../titles";
import { Button } from "../ui/Button";
import { useFragment, useLoad } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { useTitle } from "../ui/title";
import { Finder } from "./Finder";

const t = catalogue({
  heading: ["Route finder for {title}", "Calculadora de percursos de {title}"],
  title: ["Title", "Jogo"],
});

/** The rail title that a link names, or the first if it names none. Undefined if there is no such title. */
function titleIn(fragment: string): string | undefined {
  const named = new URLSearchParams(fragment).get("title");
  return railTitles().find(({ id }) => named === null || id === named)?.id;
}

export default function FinderPage() {
  const [title, setTitle] = useState(() => titleIn(location.hash.slice(1)) ?? titleIn("") ?? "");
  useFragment((fragment) => setTitle((shown) => titleIn(fragment) ?? shown), []);
  const heading = t("heading", { title: shortTitleName(title) });
  useTitle(heading);
  const { data, error } = useLoad(() => loadComponents(title), [title]);
  return (
    <div class={data?.rail ? "full-screen" : "page"}>
      <h1 class="visually-hidden">{heading}</h1>
      {data?.rail ? (
        <Finder key={title} printed={data.rail} titleChoice={<TitleChoice chosen={title} />} />
      ) : (
        <Pending error={error} />
      )}
    </div>
  );
}

/** Another title opens as a new entry of the browser's history, so that Back returns to the board. */
function TitleChoice({ chosen }: { chosen: string }) {
  function open(title: string) {
    if (title !== chosen) location.hash = `title=${encodeURIComponent(title)}`;
  }
  return (
    <fieldset class="finder-choices">
      <legend>{t("title")}</legend>
      {railTitles().map(({ id, name, short_name }) => (
        <Button key={id} title={name} aria-pressed={id === chosen} onClick={() => open(id)}>
          {short_name}
        </Button>
      ))}
    </fieldset>
  );
}
