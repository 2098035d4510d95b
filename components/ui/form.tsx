import type { ComponentProps } from "react";

/** A form's fields by name, less those left empty. */
export type Fields = Record<string, string>;

export function fieldsOf(form: HTMLFormElement): Fields {
  const fields = [...new FormData(form)].map(([name, value]) => [name, `${value}`.trim()]);
  return Object.fromEntries(fields.filter(([, value]) => value));
}

type Props = Omit<ComponentProps<"form">, "onSubmit"> & {
  onSubmit(fields: Fields, pressed?: string): unknown;
};

/** A form that the page submits itself. `pressed` is the value of the button that did. */
export function Form({ onSubmit, ...rest }: Props) {
  return (
    <form
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(
          fieldsOf(event.currentTarget),
          (event.nativeEvent as SubmitEvent).submitter?.getAttribute("value") ?? undefined,
        );
      }}
    />
  );
}
