import type { ReactNode } from "react";
import { RequestForm } from "../books/request-form";
import type { Ask } from "../books/use-gate";
import { Dialog } from "../ui/dialog";
import type { Fields } from "../ui/form";

export type JobProps = { ask: Ask; onClose(): void };

type Props = JobProps & {
  title: string;
  description?: string;
  tool: string;
  /** The button's words. */
  submit: string;
  /** Where the fields are not the tool's arguments as they stand. */
  argumentsOf?(fields: Fields): object;
  children: ReactNode;
};

/** A tool's form in a dialog, which gives way to the card. After an error or a refusal it stays, as typed. */
export function JobDialog({ title, description, tool, submit, argumentsOf, ask, onClose, children }: Props) {
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      <RequestForm
        name={title}
        submit={submit}
        onReview={(fields) => ask({ title, tool, args: argumentsOf?.(fields) ?? fields, inForm: true })}
        onClose={onClose}
      >
        {children}
      </RequestForm>
    </Dialog>
  );
}
