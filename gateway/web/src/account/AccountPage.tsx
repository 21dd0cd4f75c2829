import type { ComponentType } from "preact";
import { useState } from "preact/hooks";
import { session } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { useTitle } from "../ui/title";
import { unsavedRecoveryCode } from "./credentials";
import { Deletion } from "./Deletion";
import { Email } from "./Email";
import { Mutes } from "./Mutes";
import { OneTimeSecret } from "./OneTimeSecret";
import { Password } from "./Password";
import { SignInForms } from "./SignInForms";
import { SignOut } from "./SignOut";
import { Tokens } from "./Tokens";
import { Webhooks } from "./Webhooks";
import "./account.css";

const t = catalogue({
  title: ["Account", "Conta"],
  welcome: ["Welcome", "Boas-vindas"],
  guest: [
    "You are playing as a guest, in this browser only.",
    "Está a jogar como convidado, só neste navegador.",
  ],
  games: ["My games", "Os meus jogos"],
  ratings: ["My ratings", "A minha classificação"],
  code: ["Your recovery code", "O seu código de recuperação"],
  codeWhy: [
    "This code is shown only once. If you lose your password, it is the only way back in. Write it down somewhere safe.",
    "Este código só é mostrado uma vez. Se perder a palavra-passe, é a única forma de voltar a entrar. Anote-o num sítio seguro.",
  ],
  email: ["Notices by email", "Avisos por email"],
  webhooks: ["Discord, Slack and webhooks", "Discord, Slack e webhooks"],
  mutes: ["Muted players", "Jogadores silenciados"],
  password: ["Password", "Palavra-passe"],
  tokens: ["Sign-ins and tokens", "Sessões e tokens"],
  deletion: ["Deleting the account", "Apagar a conta"],
});

/** A collapsed section of the settings, which loads nothing until it is first opened. */
function Setting({ title, part: Part }: { title: string; part: ComponentType }) {
  const [opened, setOpened] = useState(false);
  return (
    <details onToggle={() => setOpened(true)}>
      <summary>{title}</summary>
      <div class="stack">{opened && <Part />}</div>
    </details>
  );
}

export default function AccountPage() {
  const me = session.value;
  useTitle(t("title"));
  if (!me)
    return (
      <div key="anonymous" class="page account-page narrow">
        <h1>{t("welcome")}</h1>
        <SignInForms />
      </div>
    );
  if (unsavedRecoveryCode.value?.player === me.id)
    return (
      <div key="code" class="page account-page narrow">
        <h1>{t("code")}</h1>
        <OneTimeSecret
          label={t("code")}
          why={t("codeWhy")}
          secret={unsavedRecoveryCode.value.code}
          onSaved={() => {
            unsavedRecoveryCode.value = undefined;
          }}
        />
      </div>
    );
  return (
    <div key={me.id} class="page account-page">
      <h1>
        <bdi>{me.name}</bdi>
      </h1>
      {!me.username && <p class="faint">{t("guest")}</p>}
      <div class="row">
        <a class="button" href="/games?list=mine">
          {t("games")}
        </a>
        <a class="button" href={`/players/${me.id}`}>
          {t("ratings")}
        </a>
        <SignOut />
      </div>
      {!me.username && <SignInForms />}
      <div class="panel account-settings">
        <Setting title={t("email")} part={Email} />
        <Setting title={t("webhooks")} part={Webhooks} />
        <Setting title={t("mutes")} part={Mutes} />
        {me.username && <Setting title={t("password")} part={Password} />}
        <Setting title={t("tokens")} part={Tokens} />
        <Setting title={t("deletion")} part={Deletion} />
      </div>
    </div>
  );
}
