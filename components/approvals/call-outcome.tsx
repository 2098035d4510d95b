import { Repeat, ShieldX } from "lucide-react";
import Link from "next/link";
import type { ToolCall } from "@/lib/shared/action";
import type { Problem } from "@/lib/shared/problem";
import { withQuery } from "../data/api";
import { useSession } from "../data/session";
import { buttonClass } from "../ui/button";
import { Notice } from "../ui/notice";
import { ApprovalCard } from "./approval-card";

const RULES: Record<string, string> = {
  over_payment_cap: "over the cap for one payment",
  over_daily_cap: "over the cap for 24 hours",
  currency_not_allowed: "currency not allowed",
  unknown_vendor: "not one of your vendors",
  payee_mismatch: "not this vendor's address",
  deal_already_paid: "deal already paid",
  price_mismatch: "not the catalog's price",
  policy_unavailable: "the policy cannot be read",
};

/** What came of a call that writes: its card, the rule that refused it, or its error. */
export function CallOutcome({ call }: { call: ToolCall }) {
  const { action, error } = call;
  if (action) {
    return (
      <div className="flex flex-col gap-2">
        {call.repeated && <Notice icon={Repeat}>This was asked for already, so nothing new was made.</Notice>}
        <ApprovalCard action={action} />
      </div>
    );
  }
  if (!error) return null;
  return call.status === "refused" ? (
    <Refusal refusal={error} />
  ) : (
    <Notice tone="bad">{error.message}</Notice>
  );
}

function nextStep({ code, details = {} }: Problem, isOwner: boolean): { href: string; label: string } {
  const text = (value: unknown) => (typeof value === "string" ? value : undefined);
  const earlier = details.earlier as { action_id: string } | undefined;
  if (earlier) return { href: `/approvals/${earlier.action_id}`, label: "See the earlier payout" };
  if (code === "unknown_vendor" && isOwner) {
    const href = withQuery("/policy", { vendor: text(details.vendor), email: text(details.email) });
    return { href, label: "Add this vendor" };
  }
  return { href: "/policy", label: "See the policy" };
}

function Refusal({ refusal }: { refusal: Problem }) {
  const { can } = useSession();
  const { href, label } = nextStep(refusal, can("owner"));
  const request = refusal.details?.request;
  return (
    <div role="alert" className="overflow-clip rounded-xl border bg-raised shadow-card">
      <div className="flex gap-3 p-4 sm:px-5">
        <span className="grid size-8 shrink-0 place-items-center rounded-full bg-bad-soft text-bad">
          <ShieldX className="size-4" />
        </span>
        <div className="min-w-0">
          <p className="font-medium">Refused: {RULES[refusal.code] ?? "against the policy"}</p>
          {typeof request === "string" && <p className="text-faint text-sm">{request}</p>}
          <p className="mt-2 text-sm">{refusal.message}</p>
        </div>
      </div>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-t bg-subtle px-4 py-2.5 sm:px-5">
        <p className="text-muted text-sm">Nothing was sent to PayPal.</p>
        <Link href={href} prefetch={false} className={buttonClass({ size: "sm" })}>
          {label}
        </Link>
      </div>
    </div>
  );
}
