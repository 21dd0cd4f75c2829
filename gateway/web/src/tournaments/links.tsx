import { useRef, useState } from "preact/hooks";
import { api, session, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { copyFrom } from "../ui/copy";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Field";
import { useFragment, useLoad } from "../ui/hooks";
import { Notice, Pending } from "../ui/Notice";
import type { Tournament } from "./types";

const t = catalogue({
  invite: ["Invite", "Convidar"],
  share: ["Share", "Partilhar"],
  link: ["Link to the tournament", "Ligação para o torneio"],
  to_enter: ["Anybody with it can enter, with no account.", "Quem a tiver pode inscrever-se, sem conta."],
  to_follow: ["Anybody with it can follow the tournament.", "Quem a tiver pode seguir o torneio."],
  copy: ["Copy", "Copiar"],
  copied: ["Copied", "Copiado"],
  personal: ["This link is for {name}.", "Esta ligação é de {name}."],
  replaces: [
    "Using it signs {name} out of this browser.",
    "Usá-la termina a sessão de {name} neste navegador.",
  ],
  accept: ["Play as {name}", "Jogar como {name}"],
});

/** A tournament's link. A guest's token goes in the fragment, which a browser sends to no server. */
export function linkTo(tournament: Tournament, token?: string): string {
  return `${location.origin}/tournaments/${tournament.id}${token ? `#guest=${token}` : ""}`;
}

export function Copyable({
  label,
  hint,
  text,
  rows,
}: {
  label: string;
  hint: string;
  text: string;
  rows: number;
}) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = async () => setCopied(await copyFrom(box.current));
  return (
    <>
      <Field label={label} hint={hint}>
        <textarea ref={box} readOnly rows={rows} value={text} />
      </Field>
      <Button tone="primary" aria-live="polite" onClick={copy}>
        {t(copied ? "copied" : "copy")}
      </Button>
    </>
  );
}

export function Invite({ tournament }: { tournament: Tournament }) {
  const [open, setOpen] = useState(false);
  const inviting = tournament.entry_open && !tournament.regulations.by_invitation;
  const title = t(inviting ? "invite" : "share");
  return (
    <>
      <Button onClick={() => setOpen(true)}>{title}</Button>
      {open && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <Copyable
            label={t("link")}
            hint={t(inviting ? "to_enter" : "to_follow")}
            text={linkTo(tournament)}
            rows={2}
          />
        </Dialog>
      )}
    </>
  );
}

/** Offers to sign in the guest whose link this is. It asks first, as a guest who is signed out is lost. */
export function PersonalLink() {
  const [token, setToken] = useState("");
  // The token is removed from the URL, or it would go to whoever is sent this page.
  useFragment((fragment) => {
    const given = new URLSearchParams(fragment).get("guest");
    if (!given) return;
    history.replaceState(history.state, "", location.pathname);
    setToken(given);
  }, []);
  const { data: guest, error } = useLoad(
    async () =>
      token &&
      unwrap(
        api.GET("/v1/players/me", { headers: { Authorization: `Bearer ${encodeURIComponent(token)}` } }),
      ),
    [token],
  );
  const present = session.value;
  if (!token || present?.token === token) return null;
  if (!guest) return <Pending error={error} />;
  const accept = () => {
    setToken("");
    session.value = { ...guest, token };
  };
  return (
    <Notice>
      <div class="row spread">
        <p>
          {t("personal", { name: guest.name })} {present && t("replaces", { name: present.name })}
        </p>
        <Button tone="primary" onClick={accept}>
          {t("accept", { name: guest.name })}
        </Button>
      </div>
    </Notice>
  );
}
