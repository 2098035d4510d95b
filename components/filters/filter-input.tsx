import { type ComponentProps, useEffect, useRef } from "react";
import { Input } from "../ui/field";

const PAUSE_MS = 250;

type Props = Omit<ComponentProps<typeof Input>, "value" | "onChange"> & {
  value: string | undefined;
  onChange(value: string): void;
};

/** Reports its text at each pause in the typing. A date is reported only when it is whole, or cleared. */
export function FilterInput({ value = "", onChange, ...rest }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);

  useEffect(() => () => clearTimeout(pause.current), []);
  // Follows a change made elsewhere, such as "Clear filters", but never overwrites typing.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value;
  }, [value]);

  return (
    <Input
      ref={input}
      autoComplete="off"
      {...(rest.type === "date" && { min: "2000-01-01", max: "2999-12-31" })}
      {...rest}
      onChange={({ target }) => {
        clearTimeout(pause.current);
        if (target.validity.valid) pause.current = setTimeout(() => onChange(target.value.trim()), PAUSE_MS);
      }}
    />
  );
}
