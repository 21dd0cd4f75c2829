import { useState } from "preact/hooks";
import { api, session, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { formatTime } from "../i18n/formats";
import { useLoad } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { revoke, tokenId } from "./credentials";
import { ActionButton, Form, RequiredField } from "./Form";
import { OneTimeSecret } from "./OneTimeSecret";

const t = catalogue({
  why: [
    "A personal token lets a program of yours do all that you can.",
    "Um token pessoal deixa um programa seu fazer tudo em seu nome.",
  ],
  docs: ["Read about the API", "Ler sobre a API"],
  here: ["This browser", "Este navegador"],
  elsewhere: ["Another sign-in", "Outra sessão"],
  revoke: ["Revoke", "Revogar"],
  name: ["What the token is for", "Para que serve o token"],
  create: ["Create a token", "Criar um token"],
  token: ["Your new token", "O seu novo token"],
  once: [
    "This token is shown only once. Keep it as you would a password.",
    "Este token só é mostrado uma vez. Guarde-o como uma palavra-passe.",
  ],
});

export function Tokens() {
  const { data, error, reload } = useLoad(() => unwrap(api.GET("/v1/tokens")), []);
  const [secret, setSecret] = useState("");
  if (!data) return <Pending error={error} />;
  const currentId = tokenId(session.value?.token ?? "");
  async function create(read: (name: string) => string) {
    setSecret((await unwrap(api.POST("/v1/tokens", { body: { name: read("name") } }))).token);
    reload();
  }
  return (
    <>
      <p class="faint">
        {t("why")} <a href="/docs">{t("docs")}</a>
      </p>
      <ul class="account-list">
        {data.tokens.map(({ id, name, personal, created }) => {
          const displayName = id === currentId ? t("here") : personal ? name : t("elsewhere");
          return (
            <li key={id}>
              <div>
                <bdi>{displayName}</bdi>
                <small>{formatTime(created)}</small>
              </div>
              {id !== currentId && (
                <ActionButton label={t("revoke")} name={displayName} act={() => revoke(id).then(reload)} />
              )}
            </li>
          );
        })}
      </ul>
      {secret ? (
        <OneTimeSecret label={t("token")} why={t("once")} secret={secret} onSaved={() => setSecret("")} />
      ) : (
        <Form action={t("create")} onSubmit={create}>
          <RequiredField label={t("name")} name="name" maxLength={64} autocomplete="off" />
        </Form>
      )}
    </>
  );
}
