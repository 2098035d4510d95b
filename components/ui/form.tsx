import type { ComponentProps } from "react";

/** A form's fields by name, less those left empty. */
export type Fields = Record<string, string>;

type Props = Omit<ComponentProps<"form">, "onSubmit"> & { onSubmit(fields: Fields): unknown };

/** A form that the page submits itself. */
export function Form({ onSubmit, ...rest }: Props) {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        const fields = [...new FormData(event.currentTarget)].map(([name, value]) => [
          name,
          `${value}`.trim(),
        ]);
        onSubmit(Object.fromEntries(fields.filter(([, value]) => value)));
      }}
    />
  );
}
