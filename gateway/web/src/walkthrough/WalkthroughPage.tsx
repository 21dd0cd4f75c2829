import { api, idempotencyKey, Refusal, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { catalogue } from "../i18n/catalogue";
import { stored } from "../stored";
import { useLoad } from "../ui/hooks";
import { PendingPage } from "../ui/Notice";
import { useTitle } from "../ui/title";
import { GuidedGame } from "./GuidedGame";
import { loadScript, type Script } from "./script";

const t = catalogue({ title: ["A guided round", "Uma ronda guiada"] });

const savedGameId = stored("walkthrough", "");

/** Whether the saved game can go on. It is private, so another player's game answers as a missing one does. */
async function isPlayable(id: string): Promise<boolean> {
  try {
    return !(await unwrap(api.GET("/v1/games/{id}", { params: { path: { id } } }))).finished;
  } catch (error) {
    if (error instanceof Refusal && [401, 404].includes(error.status)) return false;
    throw error;
  }
}

async function openGame({ title, options, ...script }: Script): Promise<string> {
  if (savedGameId.value && (await isPlayable(savedGameId.value))) return savedGameId.value;
  const player = (await ensurePlayer()).id;
  const seats = Array.from({ length: script.seats }, () => ({ player }));
  const body = { title, seats, private: true, options };
  savedGameId.value = (
    await unwrap(api.POST("/v1/games", { params: { header: idempotencyKey() }, body }))
  ).id;
  return savedGameId.value;
}

export default function WalkthroughPage() {
  useTitle(t("title"));
  const { data, error, reload } = useLoad(async () => {
    const script = await loadScript();
    return { script, id: await openGame(script) };
  }, []);
  function restart() {
    savedGameId.value = "";
    reload();
  }
  return (
    <>
      <h1 class="visually-hidden">{t("title")}</h1>
      {data ? (
        <GuidedGame key={data.id} {...data} onRestart={restart} />
      ) : (
        <PendingPage error={error} onRetry={reload} />
      )}
    </>
  );
}
