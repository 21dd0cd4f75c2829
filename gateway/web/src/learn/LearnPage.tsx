import { catalogue } from "../i18n/catalogue";
import { NotFound } from "../shell/NotFound";
import { loadComponents, type Title, titleOf, titleOrFirst, titles } from "../titles";
import { useLoad } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Pending } from "../ui/Notice";
import { useTitle } from "../ui/title";
import { CivilizationGuide } from "./CivilizationGuide";
import { PICTURES } from "./pictures";
import { RailGuide } from "./RailGuide";
import "./learn.css";

const t = catalogue({
  learn: ["Learn to play", "Aprender a jogar"],
  games: ["Guides", "Guias"],
  walkthrough: ["Learn by playing", "Aprenda a jogar, jogando"],
  invitation: [
    "Found a railway and run its first trains on a real board, a step at a time. The railway games here share most of their rules.",
    "Funde uma companhia e ponha os primeiros comboios a circular num tabuleiro real, passo a passo. Os jogos ferroviários daqui partilham quase todas as regras.",
  ],
  start: ["Play the guided round", "Jogar a ronda guiada"],
});

function Guide({ title }: { title: Title }) {
  const { data, error } = useLoad(() => loadComponents(title.id), [title.id]);
  useTitle(`${t("learn")}: ${title.short_name}`);
  return (
    <div class="page">
      <div class="row spread">
        <h1>{t("learn")}</h1>
        <nav class="row learn-titles" aria-label={t("games")}>
          {titles.value.map(({ id, short_name }) => (
            <a
              key={id}
              class="button"
              href={`/learn/${encodeURIComponent(id)}`}
              aria-current={id === title.id ? "page" : undefined}
            >
              {short_name}
            </a>
          ))}
        </nav>
      </div>
      {title.family === "rail" && (
        <section class="panel learn-invitation">
          <Icon picture={PICTURES.train} />
          <div>
            <h2>{t("walkthrough")}</h2>
            <p>{t("invitation")}</p>
          </div>
          <a class="button primary" href="/learn/walkthrough">
            {t("start")}
          </a>
        </section>
      )}
      {!data && <Pending error={error} />}
      {data?.rail && <RailGuide title={title} printed={data.rail} />}
      {data?.civilization && <CivilizationGuide printed={data.civilization} />}
    </div>
  );
}

export default function LearnPage({ topic }: { topic?: string }) {
  return !topic || titleOf(topic) ? <Guide title={titleOrFirst(topic)} /> : <NotFound />;
}
