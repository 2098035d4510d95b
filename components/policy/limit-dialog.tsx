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
  const taken = limitedCurrencies(reply.policy, kind);
  return (
    <EditDialog
      title={`Limits on ${kind}s${currency ? ` in ${currency}` : ""}`}
      reply={reply}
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
              defaultValue={currency && reply.policy[kind]?.[name]?.[currency]}
              data-autofocus={index === 0 || undefined}
            />
          ))}
        </>
      )}
    </EditDialog>
  );
}
