import type { ComponentProps } from "preact";

type Props = Omit<ComponentProps<"button">, "class"> & {
  tone?: "primary" | "danger" | "quiet";
  class?: string;
};

export function Button({ tone, class: more, ...rest }: Props) {
  return <button type="button" class={["button", tone, more].filter(Boolean).join(" ")} {...rest} />;
}
