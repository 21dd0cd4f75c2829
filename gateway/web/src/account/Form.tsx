import type { ComponentChildren, ComponentProps } from "preact";
import { Button } from "../ui/Button";
import { InputField } from "../ui/Field";
import { useAction } from "../ui/hooks";
import { Failure } from "../ui/Notice";

interface Props {
  /** The label of the submit button. */
  action: string;
  tone?: "primary" | "danger";
  /** `read` gives a field's text by its name. The form is cleared if this succeeds. */
  onSubmit(read: (name: string) => string): Promise<unknown>;
  children?: ComponentChildren;
}

export function Form({ action, tone, onSubmit, children }: Props) {
  const { run, busy, error } = useAction();
  return (
    <form
      class="stack account-form"
      onSubmit={async (event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const data = new FormData(form);
        if (await run(() => onSubmit((name) => String(data.get(name) ?? "")))) form.reset();
      }}
    >
      {children}
      <Failure error={error} />
      <div>
        <Button type="submit" tone={tone} disabled={busy}>
          {action}
        </Button>
      </div>
    </form>
  );
}

export function RequiredField(props: ComponentProps<typeof InputField>) {
  return <InputField required autocapitalize="none" spellcheck={false} {...props} />;
}

/** A button that runs one action, and shows the error if it fails. */
export function ActionButton({
  label,
  name,
  act,
}: {
  label: string;
  name?: string;
  act(): Promise<unknown>;
}) {
  const { run, busy, error } = useAction();
  return (
    <>
      <Button aria-label={name && `${label}: ${name}`} disabled={busy} onClick={() => run(act)}>
        {label}
      </Button>
      <Failure error={error} />
    </>
  );
}
