import { useState } from "preact/hooks";
import { api, idempotencyKey, unwrap } from "../api/client";
import type { Schema } from "../api/types";
import { catalogue } from "../i18n/catalogue";
import { translate } from "../i18n/phrases";
import { useLoad } from "../ui/hooks";
import { Notice, Pending } from "../ui/Notice";
import { Select } from "../ui/Select";
import { ActionButton, Form, RequiredField } from "./Form";
import { OneTimeSecret } from "./OneTimeSecret";

const t = catalogue({
  why: [
    "Have your turns, invitations and finished games posted to a channel.",
    "Receba num canal os avisos de vez, de convite e de fim de jogo.",
  ],
  format: ["Post to", "Publicar em"],
  discord: ["Discord", "Discord"],
  slack: ["Slack", "Slack"],
  json: ["My own server", "O meu servidor"],
  discordHint: [
    "In the channel's settings, under Integrations, make a webhook and copy its URL.",
    "Nas definições do canal, em Integrações, crie um webhook e copie o seu URL.",
  ],
  slackHint: [
    "Add an incoming webhook to the channel, and copy its URL.",
    "Junte ao canal um webhook de entrada, e copie o seu URL.",
  ],
  jsonHint: ["It gets each notice, signed.", "Recebe cada aviso, assinado."],
  url: ["Webhook URL", "URL do webhook"],
  add: ["Add the webhook", "Juntar o webhook"],
  test: ["Test", "Testar"],
  remove: ["Remove", "Retirar"],
  active: ["Notices delivered: {count}", "Avisos entregues: {count}"],
  failing: ["Failing, and will be tried again", "A falhar; haverá nova tentativa"],
  switched_off: ["Switched off until a test arrives", "Desligado até que um teste chegue"],
  arrived: ["The test message arrived.", "A mensagem de teste chegou."],
  refused: [
    "The test message was refused, with status {status}.",
    "A mensagem de teste foi recusada, com o estado {status}.",
  ],
  unanswered: ["The test message got no answer.", "A mensagem de teste ficou sem resposta."],
  secret: ["Signing secret", "Segredo de assinatura"],
  once: [
    "Check each message's signature with this secret. It is shown only once.",
    "Verifique a assinatura de cada mensagem com este segredo. Só é mostrado uma vez.",
  ],
});

const FORMATS = ["discord", "slack", "json"] as const;

function Webhook({ hook, onChange }: { hook: Schema<"api.v1.Webhook">; onChange(): void }) {
  const [attempt, setAttempt] = useState<Schema<"api.v1.WebhookAttempt">>();
  const params = { path: { id: hook.id } };
  const name = hook.name || t(hook.format === "unspecified" ? "json" : hook.format);
  async function test() {
    setAttempt(undefined);
    setAttempt(await unwrap(api.POST("/v1/webhooks/{id}/test", { params })));
    onChange();
  }
  return (
    <li>
      <div>
        <bdi>{name}</bdi>
        <small>{hook.origin}</small>
        <small>{t(hook.state === "unspecified" ? "active" : hook.state, { count: hook.delivered })}</small>
        {hook.switched_off_because && (
          <small>{translate(hook.switched_off_phrase, hook.switched_off_because)}</small>
        )}
      </div>
      <ActionButton label={t("test")} name={name} act={test} />
      <ActionButton
        label={t("remove")}
        name={name}
        act={() => unwrap(api.POST("/v1/webhooks/{id}/delete", { params })).then(onChange)}
      />
      {attempt && (
        <Notice tone={attempt.delivered ? "good" : "bad"}>
          {t(attempt.delivered ? "arrived" : attempt.status ? "refused" : "unanswered", {
            status: attempt.status,
          })}
        </Notice>
      )}
    </li>
  );
}

export function Webhooks() {
  const { data, error, reload } = useLoad(() => unwrap(api.GET("/v1/webhooks")), []);
  const [format, setFormat] = useState<(typeof FORMATS)[number]>("discord");
  const [secret, setSecret] = useState("");
  if (!data) return <Pending error={error} />;
  async function add(read: (name: string) => string) {
    const created = await unwrap(
      api.POST("/v1/webhooks", { body: { url: read("url"), format }, params: { header: idempotencyKey() } }),
    );
    // Discord and Slack check no signature.
    if (format === "json") setSecret(created.secret);
    // The form resets after a submit, so the state must follow.
    setFormat("discord");
    reload();
  }
  return (
    <>
      <p class="faint">{t("why")}</p>
      <ul class="account-list">
        {data.webhooks.map((hook) => (
          <Webhook key={hook.id} hook={hook} onChange={reload} />
        ))}
      </ul>
      {secret ? (
        <OneTimeSecret label={t("secret")} why={t("once")} secret={secret} onSaved={() => setSecret("")} />
      ) : (
        <Form action={t("add")} onSubmit={add}>
          <Select
            label={t("format")}
            value={format}
            choices={FORMATS.map((each) => [each, t(each)] as const)}
            onChange={(chosen) => setFormat(chosen)}
          />
          <RequiredField
            label={t("url")}
            hint={t(`${format}Hint`)}
            name="url"
            type="url"
            autocomplete="off"
          />
        </Form>
      )}
    </>
  );
}
