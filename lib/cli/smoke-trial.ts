import { FEATURE_ADVICE } from "../paypal/advice";
import type { PayPal } from "../paypal/client";
import { isUnreachable, PayPalError } from "../paypal/errors";
import type { Day } from "../shared/time";
import { describeError, type Finding } from "./findings";

export type Sandbox = {
  paypal: PayPal;
  currency: string;
  today: Day;
  captureId?: string;
  disputeId?: string;
  payoutEmail?: string;
};

/** One thing that PayPilot takes PayPal to do. To add one, add an entry to a list that `smoke` runs. */
export type Assumption = {
  name: string;
  claim: string;
  /** Returns what it saw if the claim held. Throws if it is broken, or calls `notTried`. */
  check(): Promise<string> | string;
  /** The name of an earlier one that must have held. */
  needs?: string;
  /** PayPilot is right either way, so its being broken does not fail the command. */
  harmless?: boolean;
};

export type Verdicts = Map<Assumption, "held" | "broken" | "not tried">;

class NotTried extends Error {}

export function notTried(why: string): never {
  throw new NotTried(why);
}

/** What was seen is the evidence either way. */
export function holds(held: boolean, seen: string): string {
  if (!held) throw new Error(seen);
  return seen;
}

/** Holds if PayPal turns the call down, with `issue` where one is given. */
export async function refused(call: Promise<unknown>, issue?: string): Promise<string> {
  try {
    await call;
  } catch (error) {
    if (error instanceof PayPalError && error.code === "paypal_refused" && (!issue || error.issue === issue))
      return `PayPal refuses it with ${error.issue}.`;
    throw error;
  }
  throw new Error("PayPal accepted it.");
}

/** Tries each in turn, and notes how it went in `verdicts`. */
export async function* tryEach(assumptions: Assumption[], verdicts: Verdicts): AsyncGenerator<Finding> {
  for (const assumption of assumptions) {
    const { name: subject, needs, harmless } = assumption;
    try {
      const ready =
        !needs || [...verdicts].some(([{ name }, verdict]) => name === needs && verdict === "held");
      const message = ready ? await assumption.check() : notTried(`It needs "${needs}" to hold.`);
      verdicts.set(assumption, "held");
      yield { level: "ok", subject, message };
    } catch (error) {
      const failure = error instanceof PayPalError ? error : undefined;
      const lacking = failure?.code === "paypal_feature_missing";
      // An outage says nothing of the claim, yet the run has failed. Of the features, only Invoicing is required.
      const outage = isUnreachable(failure) || (lacking && failure.message === FEATURE_ADVICE.invoicing);
      const untried = error instanceof NotTried || lacking || outage;
      verdicts.set(assumption, untried ? "not tried" : "broken");
      yield {
        level: outage || !(untried || harmless) ? "fail" : "warn",
        subject,
        message: describeError(error),
      };
    }
  }
}

export function tableOf(verdicts: Verdicts): string {
  const row = (verdict: string, name: string, claim: string) =>
    `${verdict.padEnd(10)} ${name.padEnd(19)} ${claim}`;
  const rows = [...verdicts].map(([{ name, claim }, verdict]) => row(verdict, name, claim));
  return [row("Result", "Assumption", "Claim"), ...rows].join("\n");
}
