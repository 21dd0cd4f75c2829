import { useEffect, useState } from "preact/hooks";
import { catalogue } from "../i18n/catalogue";
import { errorMessage } from "../i18n/phrases";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";

const t = catalogue({
  reconnecting: ["Reconnecting…", "A restabelecer a ligação…"],
  dismiss: ["Dismiss", "Dispensar"],
});

const SECONDS_SHOWN = 12;

/** Connection and error messages. They overlay the table, so that its layout does not shift. */
export function Toasts({
  connected,
  refusal,
  names,
}: {
  connected: boolean;
  refusal: unknown;
  names: string[];
}) {
  const [dismissed, setDismissed] = useState<unknown>();
  useEffect(() => {
    const timer = setTimeout(() => setDismissed(refusal), SECONDS_SHOWN * 1000);
    return () => clearTimeout(timer);
  }, [refusal]);
  return (
    <div class="game-toasts">
      {!connected && (
        <div class="notice" role="status">
          {t("reconnecting")}
        </div>
      )}
      {Boolean(refusal) && refusal !== dismissed && (
        <div class="notice bad">
          <p role="alert">{errorMessage(refusal, names)}</p>
          <Button tone="quiet" aria-label={t("dismiss")} onClick={() => setDismissed(refusal)}>
            <Icon name="close" />
          </Button>
        </div>
      )}
    </div>
  );
}
