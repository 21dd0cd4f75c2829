import { useState } from "preact/hooks";
import { useLocation } from "preact-iso";
import { api, idempotencyKey, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { catalogue } from "../i18n/catalogue";
import { formatList } from "../i18n/formats";
import { errorMessage } from "../i18n/phrases";
import { railTitles } from "../titles";
import { Check } from "../ui/Field";
import { useAction } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { Notice } from "../ui/Notice";
import { useTitle } from "../ui/title";
import "./ImportPage.css";

const t = catalogue({
  title: ["Import a game", "Importar um jogo"],
  lead: [
    "Step through it move by move, see how each player's fortunes went, and find the runs that left money on the table.",
    "Percorra-o jogada a jogada, veja como evoluiu cada jogador e descubra os percursos que deixaram dinheiro na mesa.",
  ],
  drop: ["Drop a game's file here", "Largue aqui o ficheiro de um jogo"],
  pick: ["Choose a file", "Escolher um ficheiro"],
  checking: ["Checking every move of {file}…", "A verificar cada jogada de {file}…"],
  refused: ["{file} was not imported.", "{file} não foi importado."],
  large: [
    "It is larger than {limit} MiB, so it is no game's export.",
    "Tem mais de {limit} MiB, pelo que não é a exportação de um jogo.",
  ],
  rail: [
    "An export of 18xx.games, finished or not. It is in the game's Tools tab there.",
    "Uma exportação do 18xx.games, terminada ou não. Encontra-a lá, no separador Tools do jogo.",
  ],
  civilization: [
    "An export of Roundhouse, from the menu of a finished game.",
    "Uma exportação do Roundhouse, a partir do menu de um jogo terminado.",
  ],
  public: [
    "Public: anybody can see the game, with its players’ names",
    "Público: qualquer pessoa pode ver o jogo, com os nomes dos jogadores",
  ],
  private: ["Only you will see it.", "Mais ninguém o verá."],
  seats: [
    "You hold every seat, so you can play on if the game is unfinished.",
    "Todos os lugares são seus, pelo que pode continuar um jogo por acabar.",
  ],
});

// The gateway closes the connection on a larger body, which a browser reports only as a network error.
const MAX_FILE_MIB = 4;

export default function ImportPage() {
  useTitle(t("title"));
  const { route } = useLocation();
  const action = useAction();
  const [file, setFile] = useState<File>();
  const [shared, setShared] = useState(false);
  const [over, setOver] = useState(false);
  const isLarge = (each: File) => each.size > MAX_FILE_MIB * 2 ** 20;

  function take(chosen: File | undefined) {
    if (!chosen || action.busy) return;
    setFile(chosen);
    if (isLarge(chosen)) return;
    action.run(async () => {
      await ensurePlayer();
      const request = {
        params: { header: idempotencyKey(), query: { private: !shared } },
        body: {},
        bodySerializer: () => chosen,
      };
      const { id } = await unwrap(api.POST("/v1/games/import", request));
      route(`/games/${id}?review=1`);
    });
  }

  function drag(event: DragEvent) {
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer?.files[0]);
  }

  const why =
    file && isLarge(file)
      ? t("large", { limit: MAX_FILE_MIB })
      : action.error
        ? errorMessage(action.error)
        : "";
  return (
    <div class="page review-import">
      <h1>{t("title")}</h1>
      <p>
        {t("lead")} {!shared && t("private")}
      </p>
      <Check label={t("public")} checked={shared} onChange={setShared} />
      <label
        class={over ? "review-drop over" : "review-drop"}
        onDragOver={drag}
        onDragLeave={drag}
        onDrop={drag}
      >
        <Icon name="upload" />
        <b role="status">{action.busy ? t("checking", { file: file?.name ?? "" }) : t("drop")}</b>
        <span class="button primary">{t("pick")}</span>
        <input
          type="file"
          class="visually-hidden"
          accept=".json,application/json"
          aria-label={t("pick")}
          disabled={action.busy}
          onChange={({ currentTarget: input }) => {
            take(input.files?.[0]);
            // Cleared so that the same file, once fixed, can be chosen again.
            input.value = "";
          }}
        />
      </label>
      {file && why && (
        <Notice tone="bad">
          <b>{t("refused", { file: file.name })}</b> {why}
        </Notice>
      )}
      <dl>
        <dt>{formatList(railTitles().map((title) => title.short_name))}</dt>
        <dd>{t("rail")}</dd>
        <dt>Civilization</dt>
        <dd>{t("civilization")}</dd>
      </dl>
      <p class="faint">{t("seats")}</p>
    </div>
  );
}
