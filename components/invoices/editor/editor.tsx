import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ChangeEvent } from "react";
import type { InvoiceDetail } from "@/lib/books/types";
import type { Action, ToolCall } from "@/lib/shared/action";
import { type Faults, faultsOf } from "@/lib/shared/argument-faults";
import { formatMoney, sameMoney, toMoney } from "@/lib/shared/money";
import { dayOf, MINUTE_MS } from "@/lib/shared/time";
import { ratesOf } from "@/lib/shared/typed-invoice";
import { pathOf } from "../../approvals/use-action";
import { ToolForm } from "../../books/tool-form";
import { useGate } from "../../books/use-gate";
import { ApiError, api, toApiError, withQuery } from "../../data/api";
import { useNow, useSession } from "../../data/session";
import { CurrencySelect } from "../../policy/currency-select";
import { Button, buttonClass } from "../../ui/button";
import { Checkbox, Input, TextArea } from "../../ui/field";
import { Notice } from "../../ui/notice";
import { Panel } from "../../ui/panel";
import {
  blankDraft,
  blankLine,
  copyOf,
  createArguments,
  type Draft,
  draftOf,
  fieldOf,
  hasMinimum,
  linesIn,
  partsOf,
  updateArguments,
} from "./draft";
import { Lines } from "./lines";
import { previewOf } from "./preview";
import { Recipient } from "./recipient";
import { Totals } from "./totals";
import { useTyped } from "./use-typed";

type Props = { editing?: InvoiceDetail; copying?: InvoiceDetail };

type TextField = Exclude<keyof Draft, "items" | "allow_partial">;

export function Editor({ editing, copying }: Props) {
  const { currency, time_zone } = useSession();
  const today = dayOf(useNow(MINUTE_MS), time_zone);
  const router = useRouter();
  const { ask, dialog } = useGate(leaveIfSaved);

  // Only what was typed is state, so that a field left alone follows the invoice if it changes meanwhile.
  const { typed, resumed, change, forget } = useTyped(`${editing?.id} ${copying?.id}`);
  const start = editing ? draftOf(editing) : copying ? copyOf(copying, today) : blankDraft(currency);
  // A copy for another customer must not go to the first one's addresses.
  const forAnother = copying && typed.customer !== undefined && typed.customer !== start.customer;
  const draft = { ...start, ...(forAnother && { email: "", cc: "" }), ...typed };
  const args = editing ? updateArguments(draft, start) : createArguments(draft);
  const before = editing && partsOf(editing);
  const preview = previewOf(draft, args.tax_percent, before);
  const isSent = editing !== undefined && editing.status !== "draft";

  async function submit(pressed?: string) {
    const faults = {
      ...(!draft.customer.trim() && !draft.email.trim() && { customer: "Say who the invoice is for." }),
      ...(args.items && preview.faults),
    };
    const [message] = Object.values(faults);
    try {
      if (message)
        throw new ApiError(422, { code: "invalid_arguments", message, details: { arguments: faults } });
      if (Object.values(args).every((value) => value === undefined))
        throw new ApiError(422, { code: "nothing_to_change", message: "Nothing has been changed yet." });
      const send = pressed === "send";
      const hasCard = await ask(
        editing
          ? {
              title: "Change the invoice",
              tool: "invoice_update",
              args: { ...args, invoice: editing.id },
              inForm: true,
            }
          : {
              title: send ? "Send the invoice" : "Save the draft",
              tool: "invoice_create",
              args: { ...args, send },
              inForm: true,
            },
      );
      // The card holds it now, and may be confirmed from another page.
      if (hasCard) forget();
    } catch (thrown) {
      const error = toApiError(thrown);
      const details = { arguments: byField(faultsOf(error), draft) };
      throw new ApiError(error.status, { code: error.code, message: error.message, details });
    }
  }

  /** Once PayPal holds what was typed, the invoice itself is where to go on. Until then it stays here. */
  async function leaveIfSaved({ action, result }: ToolCall) {
    const latest = action && (await api<{ action: Action }>(pathOf(action.action_id)).catch(() => undefined));
    const saved =
      (latest?.action.status === "succeeded" ? latest.action.result : undefined) ??
      (editing ? undefined : result);
    const id = (saved as { invoice_id?: string } | undefined)?.invoice_id;
    if (id) router.replace(withQuery("/invoices", { invoice: id }));
  }

  const field = (name: TextField) => ({
    name,
    value: draft[name],
    autoComplete: "off",
    onChange: ({ target }: ChangeEvent<{ value: string }>) => change({ [name]: target.value }),
  });
  const rates = ratesOf(before?.items ?? []);

  return (
    <>
      {resumed && <Notice>What you typed earlier is still here, and not saved. Discard drops it.</Notice>}
      {editing && <Unshown invoice={editing} start={start} />}
      {copying && <Uncopied invoice={copying} start={start} />}
      <ToolForm
        aria-label="Invoice"
        className="grid items-start gap-5 xl:grid-cols-[minmax(0,1fr)_19rem]"
        onSubmit={(_, pressed) => submit(pressed)}
        buttons={(busy) => (
          <div className="flex flex-wrap justify-end gap-2 max-sm:*:grow xl:col-start-1">
            <Link
              href={withQuery("/invoices", { invoice: (editing ?? copying)?.id })}
              className={buttonClass({ variant: "ghost" })}
              onClick={forget}
            >
              Discard
            </Link>
            <Button type="submit" variant={editing ? "primary" : "secondary"} busy={busy}>
              {isSent ? "Review changes" : "Save draft"}
            </Button>
            {!editing && (
              <Button type="submit" value="send" variant="primary" busy={busy}>
                Review and send
              </Button>
            )}
          </div>
        )}
      >
        <div className="flex min-w-0 flex-col gap-5">
          <Panel title="Bill to">
            <div className="grid gap-3 sm:grid-cols-2">
              <Recipient draft={draft} autoFocus={!editing} onChange={change} />
              <Input
                {...field("cc")}
                label="Copy to"
                inputMode="email"
                hint="Addresses, with commas between"
              />
              <Input
                {...field("reference")}
                label="Reference"
                maxLength={120}
                hint="Such as their order number"
              />
            </div>
          </Panel>
          <Panel title="Items">
            <Lines
              lines={draft.items.length > 0 ? draft.items : [blankLine(0)]}
              currency={draft.currency}
              onChange={(items) => change({ items })}
            />
          </Panel>
          <Panel title="Terms">
            <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
              <Input
                {...field("tax_percent")}
                label="Tax (%)"
                inputMode="decimal"
                hint={rates.length > 1 ? `Empty keeps ${rates.join("% and ")}%` : "On taxable lines"}
              />
              <Input {...field("discount")} label="Discount" hint="10% or an amount" />
              <Input {...field("shipping")} label="Shipping" inputMode="decimal" />
              <CurrencySelect {...field("currency")} disabled={isSent} />
              <Input {...field("due_date")} label="Due date" type="date" hint="Empty is on receipt" />
              <Input {...field("minimum_payment")} label="Deposit" hint="50% or an amount" />
              <Checkbox
                className="col-span-full text-sm"
                checked={draft.allow_partial || hasMinimum(draft)}
                disabled={hasMinimum(draft)}
                onChange={({ target }) => change({ allow_partial: target.checked })}
              >
                Allow part payments
              </Checkbox>
              <TextArea {...field("note")} label="Note to the customer" className="col-span-full" />
            </div>
          </Panel>
        </div>
        <div className="min-w-0 xl:sticky xl:top-18">
          <Totals preview={preview} />
        </div>
      </ToolForm>
      {dialog}
    </>
  );
}

/** A tool counts the lines that it was given, and the form also has its empty rows. */
function byField(faults: Faults, draft: Draft): Faults {
  const lines = linesIn(draft);
  const named = Object.entries(faults).map(([path, words]) => {
    const [list, position, part] = path.split(".");
    const line = lines[Number(position)] ?? draft.items[0] ?? blankLine(0);
    return [list === "items" && part ? fieldOf(line, part) : path, words];
  });
  return Object.fromEntries(named);
}

type Opened = { invoice: InvoiceDetail; start: Draft };

function Unshown({ invoice, start }: Opened) {
  const { figures } = previewOf(start, undefined, partsOf(invoice));
  if (!figures || sameMoney(figures.total, toMoney(invoice.total))) return null;
  return (
    <Notice tone="warn" title={`PayPal's total is ${formatMoney(invoice.total)}`}>
      The preview differs, since PayPal rounds another way or the invoice has a charge that is not shown here.
    </Notice>
  );
}

function Uncopied({ invoice, start }: Opened) {
  const { figures } = previewOf(start, start.tax_percent || undefined);
  const whole = figures && sameMoney(figures.total, toMoney(invoice.total));
  if (whole && !invoice.items.some(({ description }) => description)) return null;
  return (
    <Notice tone="warn" title={`Not all of invoice ${invoice.number} could be copied`}>
      It is for {formatMoney(invoice.total)}. A copy has one tax rate, added after the discount, and no other
      charge. Its lines have no description or discount of their own.
    </Notice>
  );
}
