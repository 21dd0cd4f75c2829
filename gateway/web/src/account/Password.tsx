import { api, ask } from "../api/client";
import { catalogue } from "../words/catalogue";
import { adopt } from "./credentials";
import { Entry, Form } from "./Form";

const t = catalogue({
  present: ["Present password", "Palavra-passe atual"],
  next: ["New password", "Nova palavra-passe"],
  hint: ["At least 10 characters.", "Pelo menos 10 caracteres."],
  effect: [
    "Changing it signs out your other devices, revokes your tokens and replaces your recovery code.",
    "Mudá-la termina a sessão nos outros aparelhos, revoga os seus tokens e substitui o código de recuperação.",
  ],
  change: ["Change the password", "Mudar a palavra-passe"],
});

export function NewPassword({ label = t("next") }: { label?: string }) {
  return (
    <Entry label={label} hint={t("hint")} name="new_password" type="password" autocomplete="new-password" />
  );
}

export function Password() {
  return (
    <Form
      action={t("change")}
      onSubmit={async (read) => {
        const body = { password: read("password"), new_password: read("new_password") };
        adopt(await ask(api.POST("/v1/accounts/password", { body })));
      }}
    >
      <p class="faint">{t("effect")}</p>
      <Entry label={t("present")} name="password" type="password" autocomplete="current-password" />
      <NewPassword />
    </Form>
  );
}
