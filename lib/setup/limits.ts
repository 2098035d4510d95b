import type { Policy } from "../policy/document";
import { toAmount } from "../shared/money";
import { ProblemError } from "../shared/problem";
import { parseMoney } from "../shared/typed-money";
import { refuseFields } from "./answers";
import type { Answers, PayPalCheck } from "./types";

const LIMITS = (["payout", "refund"] as const).flatMap((kind) =>
  (["max_per_payment", "max_per_24h"] as const).map((cap) => ({
    kind,
    cap,
    field: `${kind}_${cap}` as const,
  })),
);

export function limitsOf(policy: Policy): PayPalCheck["limits"] {
  return Object.fromEntries(LIMITS.map(({ kind, cap, field }) => [field, policy[kind]?.[cap]]));
}

/** `policy` with the limits that were typed for one currency. All else in it is kept. */
export function withLimits(policy: Policy, answers: Answers, currency: string): Policy {
  const next = structuredClone(policy);
  const faults: Answers = {};
  for (const { kind, cap, field } of LIMITS) {
    const typed = answers[field];
    const { [currency]: before, ...others } = next[kind]?.[cap] ?? {};
    try {
      if (typed) {
        const { value } = toAmount(parseMoney(typed, { currency, fallback: currency }, { allowZero: true }));
        next[kind] = { ...next[kind], [cap]: { ...next[kind]?.[cap], [currency]: value } };
      } else if (Object.keys(others).length > 0) {
        faults[field] =
          `This is limited in ${Object.keys(others).join(", ")}, so without a limit in ${currency} none is allowed. Give one.`;
      } else if (cap === "max_per_24h" && next[kind]?.auto_approve_up_to?.[currency]) {
        faults[field] = `Small ${kind}s go without a Confirm, so they need a limit for the day.`;
      } else if (before) delete next[kind]?.[cap];
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      faults[field] = error.message;
    }
  }
  return Object.keys(faults).length > 0 ? refuseFields(faults) : next;
}
