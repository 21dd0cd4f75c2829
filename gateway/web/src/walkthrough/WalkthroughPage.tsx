import { api, ask, once, Refusal } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { stored } from "../stored";
import { Button } from "../ui/Button";
import { useLoad } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { useTitle } from "../ui/title";
import { catalogue } from "../words/catalogue";
import { GuidedGame } from "./GuidedGame";
import { OPTIONS, SEATS } from "./steps";

const t = catalogue({
  title: ["A guided round of 1882", "Uma ronda guiada de 1882"],
  again: ["Try again", "Tentar de novo"],
});

const kept = stored("walkthrough", "");

/** The game is private, so another player's is as absent as one that the server has lost. */
async function isAtHand(id: string): Promise<boolean> {
  try {
    return !(await ask(api.GET("/v1/games/{id}", { params: { path: { id } } }))).finished;
  } catch (error) {
    if (error instanceof Refusal && [401, 404].includes(error.status)) return false;
    throw error;
  }
}

async function openGame(): Promise<string> {
  if (kept.value && (await isAtHand(kept.value))) return kept.value;
  const player = (await ensurePlayer()).id;
  const seats = Array.from({ length: SEATS }, () => ({ player }));
  const body = { title: "1882", seats, private: true, options: { rail: OPTIONS } };
  kept.value = (await ask(api.POST("/v1/games", { params: { header: once() }, body }))).id;
  return kept.value;
}

export default function WalkthroughPage() {
  useTitle(t("title"));
  const { data: id, error, reload } = useLoad(openGame, []);
  function restart() {
    kept.value = "";
    reload();
  }
  return (
    <>
      <h1 class="unseen">{t("title")}</h1>
      {id ? (
        <GuidedGame key={id} id={id} onRestart={restart} />
      ) : (
        <div class="page">
          <Pending error={error} />
          {Boolean(error) && <Button onClick={reload}>{t("again")}</Button>}
        </div>
      )}
    </>
  );
}
