import { useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { translate } from "../i18n/phrases";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { titleFeedStatus } from "../ui/title";
import { dismiss, type FeedNotice, notices, turns } from "./feed";

const t = catalogue({
  notices: ["Notices", "Avisos"],
  dismiss: ["Dismiss", "Dispensar"],
  invited: ["Invitation", "Convite"],
  paired: ["Your table is ready", "A sua mesa está pronta"],
  undo_requested: ["Undo requested", "Pedido para anular"],
  result_corrected: ["Result corrected", "Resultado corrigido"],
  restored: ["Game restored", "Jogo reposto"],
  game_over: ["Game over", "Fim do jogo"],
});

const SECONDS_SHOWN = 10;

function Line({ notice }: { notice: FeedNotice }) {
  const line = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // Only these two kinds fade. Other players are waiting on the rest, and the header shows them nowhere else.
    if (notice.kind !== "your_turn" && notice.kind !== "game_over") return;
    let seconds = 0;
    const timer = setInterval(() => {
      if (document.hidden || line.current?.matches(":hover, :focus-within")) seconds = 0;
      else if (++seconds >= SECONDS_SHOWN) dismiss(notice.game);
    }, 1000);
    return () => clearInterval(timer);
  }, [notice]);
  return (
    <div ref={line} class="shell-notice">
      <a href={`/games/${notice.game}`}>{translate(notice.phrase, notice.text)}</a>
      <Button tone="quiet" aria-label={t("dismiss")} onClick={() => dismiss(notice.game)}>
        <Icon name="close" />
      </Button>
    </div>
  );
}

export function Notices() {
  useSignalEffect(() => {
    const kind = notices.value.at(-1)?.kind;
    const news = kind && kind !== "your_turn" && kind !== "unspecified" && t(kind);
    titleFeedStatus.value = [turns.value && `(${turns.value})`, news].filter(Boolean).join(" ");
  });
  return (
    <section class="shell-notices" aria-label={t("notices")} aria-live="polite">
      {notices.value.map((notice) => (
        <Line key={notice.version} notice={notice} />
      ))}
    </section>
  );
}
