import { useState } from "preact/hooks";
import { api, ask, session } from "../api/client";
import { ensurePlayer } from "../api/guest";
import { Tabs } from "../ui/Tabs";
import { catalogue } from "../words/catalogue";
import { adopt, idOf, revoke } from "./credentials";
import { Entry, Form } from "./Form";
import { NewPassword } from "./Password";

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

type Read = (name: string) => string;

// Like every call, signing in and recovering carry a guest's token. The server then merges that guest.
async function signIn(read: Read) {
  const body = { username: read("username"), password: read("password") };
  adopt(await ask(api.POST("/v1/accounts/sign-in", { body })));
}

async function signUp(read: Read) {
  const guest = session.value;
  const body = { username: read("username"), password: read("new_password") };
  adopt(await ask(api.POST("/v1/accounts", { body })));
  // The guest's token would outlive signing out. If this fails, the list of tokens still offers it.
  if (guest) await revoke(idOf(guest.token)).catch(() => undefined);
}

async function recover(read: Read) {
  const body = {
    username: read("username"),
    recovery_code: read("code"),
    new_password: read("new_password"),
  };
  adopt(await ask(api.POST("/v1/accounts/recover", { body })));
}

/** For a stranger or a guest. */
export function Entrance() {
  const guest = session.value;
  const [chosen, setChosen] = useState(guest ? "up" : "in");
  const username = (hint?: string) => (
    <Entry label={t("username")} hint={hint} name="username" autocomplete="username" />
  );
  const forms = {
    in: (
      <Form action={t("in")} tone="primary" onSubmit={signIn}>
        {guest && <p>{t("moves")}</p>}
        {username()}
        <Entry label={t("password")} name="password" type="password" autocomplete="current-password" />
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
        <Entry label={t("name")} name="name" maxLength={64} autocomplete="nickname" autocapitalize="words" />
      </Form>
    ),
    recover: (
      <Form action={t("set")} tone="primary" onSubmit={recover}>
        <p>{t("recoverWhy")}</p>
        {guest && <p>{t("moves")}</p>}
        {username()}
        <Entry label={t("code")} name="code" autocomplete="off" />
        <NewPassword />
      </Form>
    ),
  };
  const tabs = (["in", "up", "guest", "recover"] as const)
    .filter((id) => forms[id])
    .map((id) => ({ id, label: t(id), content: forms[id] }));
  return (
    <div class="panel account-entrance">
      <Tabs label={t("ways")} tabs={tabs} chosen={chosen} onChoose={setChosen} />
    </div>
  );
}
