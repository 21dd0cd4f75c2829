import { useState } from "preact/hooks";
import { api, ask, session } from "../api/client";
import { useGames } from "../lobby/useGames";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { catalogue } from "../words/catalogue";
import { signOut } from "./credentials";
import { Deed, Entry, Form } from "./Form";

const t = catalogue({
  loss: [
    "You have games as a guest, and would lose them for good. To keep them, sign up or sign in instead.",
    "Tem jogos como convidado, e vai perdê-los para sempre. Para ficar com eles, crie uma conta ou entre na sua.",
  ],
  out: ["Sign out", "Sair"],
  outWhy: ["A guest cannot sign in again.", "Um convidado não pode voltar a entrar."],
  anyway: ["Sign out for good", "Sair para sempre"],
  erases: [
    "Your name, chat lines, tokens and settings are erased for good. You resign your unfinished games and withdraw from your tournaments. Finished games stay, without your name.",
    "O seu nome, mensagens, tokens e definições são apagados para sempre. Desiste dos jogos por acabar e dos seus torneios. Os jogos terminados ficam, sem o seu nome.",
  ],
  delete: ["Delete my account", "Apagar a minha conta"],
  sure: ["Delete your account?", "Apagar a sua conta?"],
  final: ["This cannot be undone.", "Não é possível voltar atrás."],
  confirm: ["Delete for good", "Apagar para sempre"],
  password: ["Password", "Palavra-passe"],
});

function GuestWarning() {
  const { games, error } = useGames("mine", 1);
  return games?.length || error ? <Notice>{t("loss")}</Notice> : null;
}

export function SignOut() {
  const [asking, setAsking] = useState(false);
  if (session.value?.username) return <Deed label={t("out")} act={signOut} />;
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

export function Deletion() {
  const [asking, setAsking] = useState(false);
  async function erase(read: (name: string) => string) {
    await ask(api.POST("/v1/players/me/delete", { body: { password: read("password") } }));
    session.value = null;
  }
  return (
    <>
      <p class="faint">{t("erases")}</p>
      <div>
        <Button tone="danger" onClick={() => setAsking(true)}>
          {t("delete")}
        </Button>
      </div>
      {asking && (
        <Dialog title={t("sure")} onClose={() => setAsking(false)}>
          <Form action={t("confirm")} tone="danger" onSubmit={erase}>
            <p>{t("final")}</p>
            {session.value?.username && (
              <Entry label={t("password")} name="password" type="password" autocomplete="current-password" />
            )}
          </Form>
        </Dialog>
      )}
    </>
  );
}
