import { catalogue } from "../i18n/catalogue";
import { NotFound } from "../shell/NotFound";
import { loadComponents, shortTitleName, titleOf, titles } from "../titles";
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
    "Found a railway and run its first trains on the real board, a step at a time.",
    "Funde uma companhia e ponha os primeiros comboios a circular no tabuleiro real, passo a passo.",
  ],
  start: ["Play the guided round", "Jogar a ronda guiada"],
});

function Guide({ topic }: { topic: string }) {
  const { data, error } = useLoad(() => loadComponents(topic), [topic]);
  useTitle(`${t("learn")}: ${shortTitleName(topic)}`);
  return (
    <div class="page">
      <div class="row spread">
        <h1>{t("learn")}</h1>
        <nav class="row learn-titles" aria-label={t("games")}>
          {titles.value.map(({ id, short_name }) => (
            <a key={id} class="button" href={`/learn/${id}`} aria-current={id === topic ? "page" : undefined}>
              {short_name}
            </a>
          ))}
        </nav>
      </div>
      {topic === "1882" && (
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
      {data?.rail && <RailGuide printed={data.rail} />}
      {data?.civilization && <CivilizationGuide printed={data.civilization} />}
    </div>
  );
}

export default function LearnPage({ topic }: { topic?: string }) {
  return !topic || titleOf(topic) ? <Guide topic={topic || "1882"} /> : <NotFound />;
}
