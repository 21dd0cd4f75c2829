import { useState } from "preact/hooks";
import { api, session, unwrap } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { catalogue } from "../i18n/catalogue";
import { Tabs } from "../ui/Tabs";
import { revoke, startSession, tokenId } from "./credentials";
import { Form, RequiredField } from "./Form";
import { CurrentPassword, NewPassword } from "./Password";

const t = catalogue({
  ways: ["Ways in", "Formas de entrar"],
  in: ["Sign in", "Entrar"],
  up: ["Sign up", "Criar conta"],
  guest: ["Guest", "Convidado"],
  recover: ["Recover", "Recuperar"],
  username: ["Username", "Nome de utilizador"],
  usernameHint: [
    "3 to 20 letters, digits, _ or -. Others see it as your name.",
    "3 a 20 letras sem acento, algarismos, _ ou -. É o nome que os outros veem.",
  ],
  password: ["Password", "Palavra-passe"],
  upWhy: [
    "An account lets you play from any device. It needs no email.",
    "Com uma conta pode jogar em qualquer aparelho. Não precisa de email.",
  ],
  keeps: ["You keep your games.", "Fica com os seus jogos."],
  moves: [
    "The games, entries and tournaments that you have as a guest move to the account.",
    "Os jogos, inscrições e torneios que tem como convidado passam para a conta.",
  ],
  create: ["Create the account", "Criar a conta"],
  guestWhy: [
    "A guest's games are tied to this browser. You can sign up later, and keep them.",
    "Os jogos de um convidado ficam ligados a este navegador. Pode criar conta mais tarde, e ficar com eles.",
  ],
  name: ["Your name", "O seu nome"],
  play: ["Continue as a guest", "Continuar como convidado"],
  recoverWhy: [
    "Lost your password? Set another with the code that came with it.",
    "Perdeu a palavra-passe? Escolha outra com o código que recebeu com ela.",
  ],
  code: ["Recovery code", "Código de recuperação"],
  set: ["Set the password", "Definir a palavra-passe"],
});

type ReadField = (name: string) => string;

// Like every call, signing in and recovering carry a guest's token. The server then merges that guest.
async function signIn(read: ReadField) {
  const body = { username: read("username"), password: read("password") };
  startSession(await unwrap(api.POST("/v1/accounts/sign-in", { body })));
}

async function signUp(read: ReadField) {
  const guest = session.value;
  const body = { username: read("username"), password: read("new_password") };
  startSession(await unwrap(api.POST("/v1/accounts", { body })));
  // Otherwise the guest's token would outlive signing out. If revoking fails, the token list still offers it.
  if (guest) await revoke(tokenId(guest.token)).catch(() => undefined);
}

async function recover(read: ReadField) {
  const body = {
    username: read("username"),
    recovery_code: read("code"),
    new_password: read("new_password"),
  };
  startSession(await unwrap(api.POST("/v1/accounts/recover", { body })));
}

/** The forms to sign in, sign up, play as a guest or recover an account. */
export function SignInForms() {
  const guest = session.value;
  const [chosen, setChosen] = useState(guest ? "up" : "in");
  const username = (hint?: string) => (
    <RequiredField label={t("username")} hint={hint} name="username" autocomplete="username" />
  );
  const forms = {
    in: (
      <Form action={t("in")} tone="primary" onSubmit={signIn}>
        {guest && <p>{t("moves")}</p>}
        {username()}
        <CurrentPassword />
      </Form>
    ),
    up: (
      <Form action={t("create")} tone="primary" onSubmit={signUp}>
        <p>
          {t("upWhy")} {guest && t("keeps")}
        </p>
        {username(t("usernameHint"))}
        <NewPassword label={t("password")} />
      </Form>
    ),
    guest: !guest && (
      <Form action={t("play")} tone="primary" onSubmit={(read) => ensurePlayer(read("name"))}>
        <p>{t("guestWhy")}</p>
        <RequiredField
          label={t("name")}
          name="name"
          maxLength={64}
          autocomplete="nickname"
          autocapitalize="words"
        />
      </Form>
    ),
    recover: (
      <Form action={t("set")} tone="primary" onSubmit={recover}>
        <p>{t("recoverWhy")}</p>
        {guest && <p>{t("moves")}</p>}
        {username()}
        <RequiredField label={t("code")} name="code" autocomplete="off" />
        <NewPassword />
      </Form>
    ),
  };
  const tabs = (["in", "up", "guest", "recover"] as const)
    .filter((id) => forms[id])
    .map((id) => ({ id, label: t(id), content: forms[id] }));
  return (
    <div class="panel account-sign-in">
      <Tabs label={t("ways")} tabs={tabs} chosen={chosen} onChoose={setChosen} />
    </div>
  );
}
