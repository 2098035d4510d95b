import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import type { Policy } from "@/lib/policy/document";
import type { PolicyReply } from "@/lib/policy/replies";
import { CURRENCIES } from "@/lib/shared/money";
import { useSession } from "../data/session";
import { Button, IconButton } from "../ui/button";
import { Input } from "../ui/field";
import { Money } from "../ui/money";
import { CurrencySelect } from "./currency-select";
import { EditDialog } from "./edit-dialog";

const FIELD = "two_approvers_above";

const amountsIn = (policy: Policy) => policy.approvals?.[FIELD] ?? {};

function withAmount(policy: Policy, currency: string, value: string | undefined): Policy {
  const amounts = { ...amountsIn(policy) };
  if (value === undefined) delete amounts[currency];
  else amounts[currency] = value;
  const rule = Object.keys(amounts).length > 0 ? amounts : undefined;
  return { ...policy, approvals: { ...policy.approvals, [FIELD]: rule } };
}

export function TwoApprovers({ reply, editable }: { reply: PolicyReply; editable: boolean }) {
  const [editing, setEditing] = useState<{ currency?: string }>();
  const amounts = Object.entries(amountsIn(reply.policy));
  return (
    <section aria-label="Two approvers" className="flex flex-col gap-2 text-sm">
      <div>
        <h3 className="font-medium">Two approvers</h3>
        <p className="text-faint">
          {amounts.length > 0
            ? "A payout, refund, charge or batch above this needs two people's Confirm. In any other currency, every one does."
            : "One Confirm releases any amount."}
        </p>
      </div>
      {amounts.map(([currency, value]) => (
        <div
          key={currency}
          className="flex min-h-10 items-center justify-between rounded-lg bg-subtle pr-1 pl-3"
        >
          <span>
            Above <Money amount={{ value, currency }} className="font-semibold" />
          </span>
          {editable && (
            <IconButton
              icon={Pencil}
              label={`Edit the amount for two approvers in ${currency}`}
              onClick={() => setEditing({ currency })}
            />
          )}
        </div>
      ))}
      {editable && (
        <Button size="sm" icon={Plus} className="self-start" onClick={() => setEditing({})}>
          {amounts.length > 0 ? "Add another currency" : "Require two approvers"}
        </Button>
      )}
      {editing && <AmountDialog reply={reply} {...editing} onClose={() => setEditing(undefined)} />}
    </section>
  );
}

function AmountDialog({
  reply,
  currency,
  onClose,
}: {
  reply: PolicyReply;
  currency?: string;
  onClose(): void;
}) {
  const own = useSession().currency;
  const [opened] = useState(amountsIn(reply.policy));
  const lacksOwn = (policy: Policy) =>
    Object.keys(amountsIn(policy)).length > 0 && !(own in amountsIn(policy));
  return (
    <EditDialog
      title={`Two approvers${currency ? ` in ${currency}` : ""}`}
      reply={reply}
      valuesIn={(policy, { text }) => ({ [FIELD]: amountsIn(policy)[currency ?? text("currency")] })}
      sideEffect={(before, after) =>
        lacksOwn(after) && !lacksOwn(before)
          ? `Every payment in ${own}, however small, would need two approvers.`
          : undefined
      }
      edit={(policy, typed) => {
        const code = currency ?? typed.text("currency");
        return withAmount(policy, code, typed.amount(FIELD, code));
      }}
      remove={currency ? (policy) => withAmount(policy, currency, undefined) : undefined}
      onClose={onClose}
    >
      {(field) => (
        <>
          {!currency && (
            <CurrencySelect currencies={CURRENCIES.filter((code) => !(code in opened))} defaultValue={own} />
          )}
          <Input
            {...field(FIELD, "Needed above")}
            hint="Each of the two needs a key of their own, as an approver or the owner. A currency with no amount here always needs both."
            inputMode="decimal"
            required
            defaultValue={currency && opened[currency]}
            data-autofocus
          />
        </>
      )}
    </EditDialog>
  );
}
