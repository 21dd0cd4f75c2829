import { useState } from "preact/hooks";
import { api, session, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form } from "./Form";
import { CurrentPassword } from "./Password";

const t = catalogue({
  erases: [
    "Your name, chat lines, tokens and settings are erased for good. You resign your unfinished games and withdraw from your tournaments. Finished games stay, without your name.",
    "O seu nome, mensagens, tokens e definições são apagados para sempre. Desiste dos jogos por acabar e dos seus torneios. Os jogos terminados ficam, sem o seu nome.",
  ],
  delete: ["Delete my account", "Apagar a minha conta"],
  sure: ["Delete your account?", "Apagar a sua conta?"],
  final: ["This cannot be undone.", "Não é possível voltar atrás."],
  confirm: ["Delete for good", "Apagar para sempre"],
});

export function Deletion() {
  const [asking, setAsking] = useState(false);
  async function erase(read: (name: string) => string) {
    await unwrap(api.POST("/v1/players/me/delete", { body: { password: read("password") } }));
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
            {session.value?.username && <CurrentPassword />}
          </Form>
        </Dialog>
      )}
    </>
  );
}
