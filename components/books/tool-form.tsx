import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { type Faults, faultsOf } from "@/lib/shared/argument-faults";
import { toApiError } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { FieldErrors } from "../ui/field";
import { type Fields, Form } from "../ui/form";
import { Notice } from "../ui/notice";

type Props = Omit<ComponentProps<"form">, "onSubmit" | "children"> & {
  /** Asks with `inForm`, and lets its error through. */
  onSubmit(fields: Fields, pressed?: string): Promise<unknown>;
  children: ReactNode;
  /** They come last, under any error that no field takes. */
  buttons(busy: boolean): ReactNode;
};

/** A form for a tool. A field that is named as its argument shows that argument's error, and keeps its text. */
export function ToolForm({ onSubmit, children, buttons, ...rest }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const [faults, setFaults] = useState<Faults>({});
  const [general, setGeneral] = useState<string>();

  const { submit, busy, error } = useSubmit(async (fields: Fields, pressed?: string) => {
    setFaults({});
    setGeneral(undefined);
    await onSubmit(fields, pressed).catch((thrown) => {
      const problem = toApiError(thrown);
      const all = Object.entries(faultsOf(problem));
      // An item of a list that is typed in one field, as "cc.1" is, falls to that field.
      const placed = all.flatMap(([path, words]) => {
        const name = [path, path.replace(/\.\d+$/, "")].find((each) =>
          form.current?.elements.namedItem(each),
        );
        return name ? [[name, words]] : [];
      });
      setFaults(Object.fromEntries(placed));
      if (placed.length === 0 || placed.length < all.length) setGeneral(problem.message);
      throw problem;
    });
  });

  useEffect(() => {
    if (!error) return;
    const field = form.current?.querySelector<HTMLElement>("[aria-invalid=true]");
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
  }, [error]);

  return (
    <Form
      {...rest}
      ref={form}
      onSubmit={submit}
      onChange={({ target }) => {
        const name = (target as Element).getAttribute("name") ?? "";
        if (name in faults) setFaults(({ [name]: _, ...others }) => others);
      }}
    >
      <FieldErrors value={faults}>{children}</FieldErrors>
      {general && (
        <div className="col-span-full">
          <Notice tone="bad">{general}</Notice>
        </div>
      )}
      {buttons(busy)}
    </Form>
  );
}
