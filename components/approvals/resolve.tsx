import { useState } from "react";
import type { Action } from "@/lib/shared/action";
import { useSession } from "../data/session";
import { useSubmit } from "../data/use-submit";
import { Button } from "../ui/button";
import { Input, Select } from "../ui/field";
import { Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { useDecide } from "./use-action";

type Props = { id: string; unsettled: NonNullable<Action["unsettled"]>; onDecide(): void };

/** What to look for in PayPal, and the form in which a person records what they found. */
export function Resolve({ id, unsettled, onDecide }: Props) {
  const { can } = useSession();
  const decide = useDecide();
  const [outcome, setOutcome] = useState("");
  const [note, setNote] = useState("");
  const { submit, busy, error } = useSubmit(() => {
    onDecide();
    return decide("/api/resolve", { action_id: id, outcome, note: note.trim() });
  });

  if (!unsettled.can_resolve) {
    return (
      <p className="text-muted text-sm">
        This card changes by itself once PayPal answers. To see for yourself: {unsettled.look_for}
      </p>
    );
  }
  return (
    <>
      <Notice tone="warn" title="Look in PayPal">
        {unsettled.look_for} {!can("approver") && "An approver can then record what happened."}
      </Notice>
      {can("approver") && (
        <Form className="grid items-end gap-3 @xl:grid-cols-[11rem_1fr_auto]" onSubmit={submit}>
          <Select
            label="PayPal shows that"
            required
            value={outcome}
            onChange={({ target }) => setOutcome(target.value)}
          >
            <option value="">Choose…</option>
            <option value="succeeded">It happened</option>
            <option value="failed">It did not happen</option>
          </Select>
          <Input
            label="What you saw"
            placeholder="For the audit log"
            required
            maxLength={500}
            value={note}
            onChange={({ target }) => setNote(target.value)}
          />
          <Button type="submit" variant="primary" busy={busy}>
            Record
          </Button>
        </Form>
      )}
      {error && <Notice tone="bad">{error.message}</Notice>}
    </>
  );
}
