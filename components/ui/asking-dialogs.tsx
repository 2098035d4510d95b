import { type ReactNode, useId } from "react";
import { useSubmit } from "../data/use-submit";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { type Fields, Form } from "./form";
import { Notice } from "./notice";

/** `verb` is the button that goes ahead. */
type Asking = { title: string; verb: string; onClose(): void; children: ReactNode };

type SureProps = Asking & { description?: string; work(): Promise<unknown> };

/** Asks before something that cannot be undone. The focus starts on the way out. */
export function SureDialog({ verb, work, children, ...dialog }: SureProps) {
  const { submit, busy, error } = useSubmit(work);
  const footer = (
    <>
      <Button data-autofocus onClick={dialog.onClose}>
        Keep it
      </Button>
      <Button variant="danger" busy={busy} onClick={() => submit()}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      <div className="flex flex-col gap-3">
        {children}
        {error && <Notice tone="bad">{error.message}</Notice>}
      </div>
    </Dialog>
  );
}

type FormProps = Asking & { busy: boolean; otherButton?: ReactNode; onSubmit(fields: Fields): void };

export function FormDialog({ verb, busy, otherButton, onSubmit, children, ...dialog }: FormProps) {
  const formId = useId();
  const footer = (
    <>
      {otherButton}
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button type="submit" form={formId} variant="primary" busy={busy}>
        {verb}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer}>
      <Form id={formId} autoComplete="off" className="flex flex-col gap-4" onSubmit={onSubmit}>
        {children}
      </Form>
    </Dialog>
  );
}
