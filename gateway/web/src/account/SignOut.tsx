import { useState } from "preact/hooks";
import { session } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { useGames } from "../lobby/useGames";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { signOut } from "./credentials";
import { ActionButton, Form } from "./Form";

const t = catalogue({
  loss: [
    "You have games as a guest, and would lose them for good. To keep them, sign up or sign in instead.",
    "Tem jogos como convidado, e vai perdê-los para sempre. Para ficar com eles, crie uma conta ou entre na sua.",
  ],
  out: ["Sign out", "Sair"],
  outWhy: ["A guest cannot sign in again.", "Um convidado não pode voltar a entrar."],
  anyway: ["Sign out for good", "Sair para sempre"],
});

function GuestWarning() {
  const { games, error } = useGames("mine", 1);
  return games?.length || error ? <Notice>{t("loss")}</Notice> : null;
}

export function SignOut() {
  const [asking, setAsking] = useState(false);
  if (session.value?.username) return <ActionButton label={t("out")} act={signOut} />;
  return (
    <>
      <Button onClick={() => setAsking(true)}>{t("out")}</Button>
      {asking && (
        <Dialog title={t("out")} onClose={() => setAsking(false)}>
          <Form action={t("anyway")} tone="danger" onSubmit={signOut}>
            <p>{t("outWhy")}</p>
            <GuestWarning />
          </Form>
        </Dialog>
      )}
    </>
  );
}
