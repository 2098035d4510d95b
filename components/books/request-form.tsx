import type { ReactNode } from "react";
import { type Amount, formatMoney } from "@/lib/shared/money";
import { Button } from "../ui/button";
import { Input } from "../ui/field";
import type { Fields } from "../ui/form";
import { ToolForm } from "./tool-form";

type Props = {
  /** "Refund": names the form, and with "Review" its button. */
  name: string;
  /** The button's words, where the request needs no Confirm. */
  submit?: string;
  onReview(fields: Fields): Promise<boolean>;
  onClose(): void;
  children?: ReactNode;
};

/** Asks for a request's details, at the foot of a record. It moves nothing: the card that follows does. */
export function RequestForm({ name, submit, onReview, onClose, children }: Props) {
  async function review(fields: Fields) {
    if (await onReview(fields)) onClose();
  }
  return (
    <ToolForm
      aria-label={name}
      onSubmit={review}
      className="grid w-full grid-cols-2 gap-3 py-1"
      buttons={(busy) => (
        <div className="col-span-2 flex justify-end gap-2 max-sm:*:grow">
          <Button onClick={onClose}>Back</Button>
          <Button type="submit" variant="primary" busy={busy}>
            {submit ?? `Review ${name.toLowerCase()}`}
          </Button>
        </div>
      )}
    >
      {children}
    </ToolForm>
  );
}

/** Where `most` is not known, the amount may stay empty, which the tool takes for all that is left. */
export function AmountForm({ most, children, ...rest }: Props & { most?: Amount }) {
  return (
    <RequestForm {...rest}>
      <Input
        label="Amount"
        name="amount"
        hint={most ? `Up to ${formatMoney(most)}` : "Leave it empty for all that is left."}
        defaultValue={most?.value}
        inputMode="decimal"
        autoComplete="off"
        pattern=".*\S.*"
        required={most !== undefined}
        autoFocus
      />
      {children}
    </RequestForm>
  );
}
