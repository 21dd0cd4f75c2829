import { useRef, useState } from "preact/hooks";
import { api, idempotencyKey, unwrap } from "../../api/client";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useAction } from "../../ui/hooks";
import { Failure, Notice } from "../../ui/Notice";
import type { CommandTarget } from "./CommandForm";
import { type Admission, GuestLinks } from "./GuestLinks";

export const newLinksWords = catalogue({
  title: ["New links for guests", "Novas ligações dos convidados"],
  effect: [
    "Every guest whom you added, in this season or an earlier one, gets a new link. All their old links stop working, and they are signed out until you send the new ones.",
    "Cada convidado que inscreveu, nesta época ou numa anterior, recebe uma nova ligação. As antigas deixam todas de funcionar, e as sessões terminam até lhes enviar as novas.",
  ],
  one: [
    "For just one guest, choose Manage among the entrants.",
    "Para um só convidado, escolha Gerir na lista de inscritos.",
  ],
  issue: ["Replace all links", "Substituir todas as ligações"],
  nobody: [
    "No entrant is a guest whom you added, so no link has changed.",
    "Nenhum inscrito é um convidado seu, pelo que nenhuma ligação mudou.",
  ],
});

const t = newLinksWords;

export function NewLinks({ tournament, onClose }: CommandTarget) {
  const [guests, setGuests] = useState<Admission[]>([]);
  const [done, setDone] = useState(false);
  // After a failure, the next try goes on from the same place under the same key, and gets the same links.
  const progress = useRef({ after: 0, header: idempotencyKey() }).current;
  const { run, busy, error } = useAction();
  async function issue() {
    do {
      const params = { path: { id: tournament.id }, header: progress.header };
      const body = { after: progress.after };
      const page = await unwrap(api.POST("/v1/tournaments/{id}/guest-tokens", { params, body }));
      setGuests((earlier) => [...earlier, ...page.guests]);
      progress.after = page.next;
    } while (progress.after);
    setDone(true);
  }
  return (
    <Dialog title={t("title")} onClose={onClose}>
      {!done && (
        <>
          <p>{t("effect")}</p>
          <p class="faint">{t("one")}</p>
          <Failure error={error} />
          <Button tone="danger" disabled={busy} onClick={() => run(issue)}>
            {t("issue")}
          </Button>
        </>
      )}
      {done && !guests.length && <Notice>{t("nobody")}</Notice>}
      {!busy && <GuestLinks tournament={tournament} guests={guests} />}
    </Dialog>
  );
}
