import { api, unwrap } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { useLoad } from "../ui/hooks";
import { Pending } from "../ui/Notice";
import { ActionButton, Form, RequiredField } from "./Form";

const t = catalogue({
  unoffered: ["This server sends no mail.", "Este servidor não envia email."],
  why: [
    "Get a mail when a turn has waited {minutes} min for you. Nobody else sees the address.",
    "Receba um email quando uma jogada sua estiver à espera há {minutes} min. Mais ninguém vê o endereço.",
  ],
  address: ["Email address", "Endereço de email"],
  send: ["Send me a code", "Enviar-me um código"],
  confirmed: ["Your turns are mailed here", "Os avisos de vez são enviados para aqui"],
  unconfirmed: ["Not confirmed yet", "Ainda por confirmar"],
  code: ["The code in the mail", "O código que vem no email"],
  confirm: ["Confirm", "Confirmar"],
  remove: ["Remove", "Retirar"],
});

export function Email() {
  const { data, error, reload } = useLoad(() => unwrap(api.GET("/v1/players/me/email")), []);
  if (!data) return <Pending error={error} />;
  const { offered, address, confirmed, delay_seconds } = data;
  if (!offered && !address) return <p class="faint">{t("unoffered")}</p>;
  if (!address)
    return (
      <Form
        action={t("send")}
        onSubmit={(read) =>
          unwrap(api.POST("/v1/players/me/email", { body: { address: read("address") } })).then(reload)
        }
      >
        <p class="faint">{t("why", { minutes: Math.ceil(delay_seconds / 60) })}</p>
        <RequiredField label={t("address")} name="address" type="email" autocomplete="email" />
      </Form>
    );
  const confirm = (code: string) => unwrap(api.POST("/v1/players/me/email/confirm", { body: { code } }));
  return (
    <>
      <ul class="account-list">
        <li>
          <div>
            <bdi>{address}</bdi>
            <small>{t(confirmed ? "confirmed" : "unconfirmed")}</small>
          </div>
          <ActionButton
            label={t("remove")}
            name={address}
            act={() => unwrap(api.POST("/v1/players/me/email/delete")).then(reload)}
          />
        </li>
      </ul>
      {!confirmed && (
        <Form
          action={t("confirm")}
          tone="primary"
          onSubmit={(read) => confirm(read("code").trim()).then(reload)}
        >
          <RequiredField label={t("code")} name="code" inputMode="numeric" autocomplete="one-time-code" />
        </Form>
      )}
    </>
  );
}
