import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import type { SpendKind } from "@/lib/policy/document";
import type { CapUse, PolicyReply } from "@/lib/policy/replies";
import { minorOf } from "../books/amounts";
import { Bar } from "../books/bars";
import { Button, IconButton } from "../ui/button";
import { Money } from "../ui/money";
import { Panel } from "../ui/panel";
import { capsLacking, LIMITS, LimitDialog, limitedCurrencies } from "./limit-dialog";

export const KINDS: { kind: SpendKind; name: string }[] = [
  { kind: "payout", name: "Payout" },
  { kind: "refund", name: "Refund" },
  { kind: "charge", name: "Charge" },
];

// From here a cap's bar warns that little is left.
const NEARLY_USED = 0.8;

export function Limits({ reply, editable }: { reply: PolicyReply; editable: boolean }) {
  const [editing, setEditing] = useState<{ kind: SpendKind; currency?: string }>();
  return (
    <Panel flush title="Limits">
      <div className="divide-y">
        {KINDS.map(({ kind, name }) => {
          const currencies = limitedCurrencies(reply.policy, kind);
          const allowed = currencies.filter((code) => capsLacking(reply.policy, kind, code).length === 0);
          return (
            <section key={kind} aria-label={`${name}s`} className="flex flex-col gap-3 p-4">
              <div className="flex items-center justify-between gap-4">
                <div>
                  <h3 className="font-medium">{name}s</h3>
                  <p className="text-muted text-sm">
                    {currencies.length === 0 && `No cap. Every ${kind} waits for a Confirm.`}
                    {allowed.length > 0 && `In ${allowed.join(", ")} only. Any other currency is refused.`}
                    {currencies.length > 0 && allowed.length === 0 && (
                      <span className="text-bad">
                        Every {kind} is refused, since each currency lacks a cap that another has.
                      </span>
                    )}
                  </p>
                </div>
                {editable && (
                  <Button size="sm" icon={Plus} onClick={() => setEditing({ kind })}>
                    {currencies.length > 0 ? "Add currency" : "Set limits"}
                  </Button>
                )}
              </div>
              {currencies.map((currency) => (
                <div key={currency} className="flex items-start gap-1 rounded-lg bg-subtle p-3">
                  <CurrencyLimits reply={reply} kind={kind} currency={currency} />
                  {editable && (
                    <IconButton
                      icon={Pencil}
                      label={`Edit the limits on ${kind}s in ${currency}`}
                      className="-mt-1 -mr-1"
                      onClick={() => setEditing({ kind, currency })}
                    />
                  )}
                </div>
              ))}
            </section>
          );
        })}
      </div>
      {editing && <LimitDialog reply={reply} {...editing} onClose={() => setEditing(undefined)} />}
    </Panel>
  );
}

function CurrencyLimits({
  reply,
  kind,
  currency,
}: {
  reply: PolicyReply;
  kind: SpendKind;
  currency: string;
}) {
  const use = reply.caps.find((each) => each.kind === kind && each.cap.currency === currency);
  return (
    <div className="@container flex min-w-0 grow flex-col gap-3">
      <dl className="grid @md:grid-cols-3 gap-x-4 gap-y-1">
        {LIMITS.map(({ name, label }) => {
          const figures = reply.policy[kind]?.[name] ?? {};
          const value = figures[currency];
          const refuses = name !== "auto_approve_up_to" && Object.keys(figures).length > 0;
          return (
            <div key={name} className="@max-md:flex flex-wrap items-baseline justify-between gap-x-4">
              <dt className="text-muted text-sm">{label}</dt>
              <dd>
                {value !== undefined && (
                  <Money amount={{ value, currency }} className="font-semibold @md:text-lg" />
                )}
                {value === undefined && (
                  <span className={refuses ? "text-bad" : "text-faint"}>
                    {refuses ? `Not set, so ${currency} is refused` : "Not set"}
                  </span>
                )}
              </dd>
            </div>
          );
        })}
      </dl>
      {use && <Use {...use} />}
    </div>
  );
}

function Use({ cap, used, left }: CapUse) {
  const share = minorOf(cap) === 0 ? 1 : minorOf(used) / minorOf(cap);
  return (
    <div className="flex flex-col gap-1.5">
      <Bar share={share} className={share >= NEARLY_USED ? "fill-chart-warm" : undefined} />
      <p className="flex flex-wrap justify-between gap-x-4 text-muted text-xs">
        <span>
          <Money amount={used} /> used in 24 hours
        </span>
        <span>
          <Money amount={left} /> left
        </span>
      </p>
    </div>
  );
}
