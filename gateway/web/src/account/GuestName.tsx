import { session } from "../api/client";
import { catalogue } from "../i18n/catalogue";
import { InputField } from "../ui/Field";

const t = catalogue({ name: ["Your name", "O seu nome"] });

interface Props {
  hint?: string;
  required?: boolean;
  value: string;
  onValue(name: string): void;
}

/** Asks for the name of the guest that `ensurePlayer` will create. Renders nothing for a signed-in player. */
export function GuestName(props: Props) {
  if (session.value) return null;
  return <InputField label={t("name")} maxLength={64} autocomplete="nickname" {...props} />;
}
