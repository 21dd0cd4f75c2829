import { api, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { startSession } from "./credentials";
import { Form, RequiredField } from "./Form";

const t = catalogue({
  password: ["Password", "Palavra-passe"],
  present: ["Present password", "Palavra-passe atual"],
  next: ["New password", "Nova palavra-passe"],
  hint: ["At least 10 characters.", "Pelo menos 10 caracteres."],
  effect: [
    "Changing it signs out your other devices, revokes your tokens and replaces your recovery code.",
    "Mudá-la termina a sessão nos outros aparelhos, revoga os seus tokens e substitui o código de recuperação.",
  ],
  change: ["Change the password", "Mudar a palavra-passe"],
});

export function CurrentPassword({ label = t("password") }: { label?: string }) {
  return <RequiredField label={label} name="password" type="password" autocomplete="current-password" />;
}

export function NewPassword({ label = t("next") }: { label?: string }) {
  return (
    <RequiredField
      label={label}
      hint={t("hint")}
      name="new_password"
      type="password"
      autocomplete="new-password"
    />
  );
}

export function Password() {
  return (
    <Form
      action={t("change")}
      onSubmit={async (read) => {
        const body = { password: read("password"), new_password: read("new_password") };
        startSession(await unwrap(api.POST("/v1/accounts/password", { body })));
      }}
    >
      <p class="faint">{t("effect")}</p>
      <CurrentPassword label={t("present")} />
      <NewPassword />
    </Form>
  );
}
