import { useState } from "react";
import type { Policy, SpendKind } from "@/lib/policy/document";
import type { PolicyReply } from "@/lib/policy/replies";
import { CURRENCIES } from "@/lib/shared/money";
import { useSession } from "../data/session";
import { Input } from "../ui/field";
import { CurrencySelect } from "./currency-select";
import { EditDialog } from "./edit-dialog";

export const LIMITS = [
  { name: "max_per_payment", label: "Cap per payment", hint: "A larger one is refused." },
  { name: "max_per_24h", label: "Cap per 24 hours", hint: "Those that still wait count too." },
  {
    name: "auto_approve_up_to",
    label: "No Confirm up to",
    hint: "Up to this, money moves with no person's Confirm. It needs a cap per 24 hours.",
  },
] as const;

export function limitedCurrencies(policy: Policy, kind: SpendKind): string[] {
  return [...new Set(LIMITS.flatMap(({ name }) => Object.keys(policy[kind]?.[name] ?? {})))];
}

/** A cap that is set in one currency refuses every currency that lacks it. */
export function capsLacking(policy: Policy, kind: SpendKind, currency: string): string[] {
  return LIMITS.filter(({ name }) => {
    const capped = Object.keys(policy[kind]?.[name] ?? {});
    return name !== "auto_approve_up_to" && capped.length > 0 && !capped.includes(currency);
  }).map(({ label }) => label.toLowerCase());
}

/** What a change would begin to refuse, of the currencies that have limits and the shop's own. */
function newlyRefused(before: Policy, after: Policy, kind: SpendKind, own: string): string | undefined {
  const limited = limitedCurrencies(after, kind);
  const refusals = [...new Set([own, ...limited])].flatMap((currency) => {
    const lacking = capsLacking(after, kind, currency);
    const isNew = limited.includes(currency) && !limitedCurrencies(before, kind).includes(currency);
    if (lacking.length === 0 || (!isNew && capsLacking(before, kind, currency).length > 0)) return [];
    return `Every ${kind} in ${currency} would be refused, until it too has a ${lacking.join(" and a ")}.`;
  });
  return refusals.join(" ") || undefined;
}

function withLimits(
  policy: Policy,
  kind: SpendKind,
  currency: string,
  figureOf: (name: string) => string | undefined,
): Policy {
  const limits: Policy[SpendKind] = {};
  for (const { name } of LIMITS) {
    const figures = { ...policy[kind]?.[name] };
    const figure = figureOf(name);
    if (figure === undefined) delete figures[currency];
    else figures[currency] = figure;
    if (Object.keys(figures).length > 0) limits[name] = figures;
  }
  return { ...policy, [kind]: Object.keys(limits).length > 0 ? limits : undefined };
}

/** With no `currency`, it adds limits in a new one. */
type Props = { reply: PolicyReply; kind: SpendKind; currency?: string; onClose(): void };

export function LimitDialog({ reply, kind, currency, onClose }: Props) {
  const own = useSession().currency;
  // As it was on opening: an edit elsewhere must not change a field, or the currency, unannounced.
  const [opened] = useState(reply.policy);
  const taken = limitedCurrencies(opened, kind);
  return (
    <EditDialog
      title={`Limits on ${kind}s${currency ? ` in ${currency}` : ""}`}
      reply={reply}
      valuesIn={(policy, { text }) =>
        Object.fromEntries(
          LIMITS.map(({ name }) => [name, policy[kind]?.[name]?.[currency ?? text("currency")]]),
        )
      }
      sideEffect={(before, after) => newlyRefused(before, after, kind, own)}
      edit={(policy, typed) => {
        const code = currency ?? typed.text("currency");
        return withLimits(policy, kind, code, (name) => typed.amount(name, code));
      }}
      remove={currency ? (policy) => withLimits(policy, kind, currency, () => undefined) : undefined}
      onClose={onClose}
    >
      {(field) => (
        <>
          {!currency && (
            <CurrencySelect
              currencies={CURRENCIES.filter((code) => !taken.includes(code))}
              defaultValue={own}
            />
          )}
          {LIMITS.map(({ name, label, hint }, index) => (
            <Input
              key={name}
              {...field(name, label)}
              hint={hint}
              inputMode="decimal"
              placeholder="Not set"
              defaultValue={currency && opened[kind]?.[name]?.[currency]}
              data-autofocus={index === 0 || undefined}
            />
          ))}
        </>
      )}
    </EditDialog>
  );
}
