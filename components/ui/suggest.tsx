import { type ComponentProps, useId } from "react";
import { Input } from "./field";

type Props = ComponentProps<typeof Input> & { options: { value: string; note?: string }[] };

/** A text field that offers values, and takes any other. */
export function Suggest({ options, ...rest }: Props) {
  const id = useId();
  return (
    <>
      <Input list={id} autoComplete="off" {...rest} />
      <datalist id={id}>
        {[...new Map(options.map(({ value, note }) => [value, note]))].map(([value, note]) => (
          <option key={value} value={value}>
            {note}
          </option>
        ))}
      </datalist>
    </>
  );
}
