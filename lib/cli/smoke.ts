import { parseArgs } from "node:util";
import { connectPayPal } from "../server/account";
import { type Environment, environment, parseSettings } from "../server/settings";
import { dayOf } from "../shared/time";
import { printReport } from "./findings";
import { historyAssumptions } from "./smoke-history";
import { invoiceLife } from "./smoke-invoice";
import { linkAssumptions } from "./smoke-links";
import { orderAssumptions, payoutAssumptions, refundAssumptions } from "./smoke-money";
import { evidenceAssumptions, trackingAssumptions } from "./smoke-parcels";
import { type Assumption, notTried, tableOf, tryEach, type Verdicts } from "./smoke-trial";

const INSTRUCTIONS = `paypilot smoke tries what PayPilot assumes of PayPal, in PayPal's sandbox. To run it:

  1. At https://developer.paypal.com, under Apps & Credentials, choose Sandbox and create an app.
  2. Set PAYPAL_CLIENT_ID and PAYPAL_CLIENT_SECRET to that app's, in the environment or in .env.
  3. Leave PAYPILOT_TRANSPORT unset, and PAYPAL_MODE unset or sandbox.

With PAYPAL_SMOKE_CAPTURE_ID, the id of a sandbox payment (best, of an invoice), it also refunds a cent of that payment, and tracks it.
With PAYPAL_SMOKE_DISPUTE_ID, an open sandbox dispute, it also gives that dispute evidence with a file.
With PAYPAL_SMOKE_PAYOUT_EMAIL, a sandbox account's address, it also sends that account a small payout.`;

const NEVER_LIVE =
  "paypilot smoke never runs against a live account. Give it a sandbox app, with PAYPAL_MODE=sandbox.";

/** Listed so that the table shows all that is assumed, and not only what one run can try. */
const OUT_OF_REACH: Assumption[] = [
  {
    name: "Expired key",
    claim: "A request id that PayPal no longer keeps executes anew.",
    check: () => notTried("It takes six hours or more."),
  },
  {
    name: "Expired order",
    claim: "An order that has lapsed answers 404.",
    check: () => notTried("It takes three hours or more."),
  },
  {
    name: "Webhook events",
    claim: "An unclaimed payout sends PAYMENT.PAYOUTS-ITEM.UNCLAIMED, and events come in any order.",
    check: () => notTried("It needs a public address."),
  },
];

/**
 * Tries, in the sandbox, what PayPilot assumes of PayPal. It calls the client itself and not the tools,
 * because it must make the very repeats that they exist to prevent.
 */
export async function smoke(args: string[], env: Environment = environment()): Promise<number> {
  parseArgs({ args });
  const hasCredentials = env.PAYPAL_CLIENT_ID?.trim() && env.PAYPAL_CLIENT_SECRET?.trim();
  const settings = hasCredentials ? parseSettings(env) : undefined;
  if (settings?.paypal?.mode !== "sandbox") {
    console.error(settings?.paypal ? NEVER_LIVE : INSTRUCTIONS);
    return 2;
  }
  const { currency, timeZone } = settings;
  const { baseUrl } = settings.paypal;
  const paypal = connectPayPal(settings.paypal);
  console.log(
    baseUrl ? `Against the stand-in at ${baseUrl}, which is not PayPal.\n` : "Against PayPal's sandbox.\n",
  );

  const sandbox = { paypal, currency, today: dayOf(Date.now(), timeZone), ...settings.smoke };
  const verdicts: Verdicts = new Map();
  async function* findings() {
    const invoice = invoiceLife(sandbox);
    yield* tryEach(invoice.assumptions, verdicts);
    yield* invoice.cleanUp();
    for (const list of [
      orderAssumptions,
      linkAssumptions,
      refundAssumptions,
      payoutAssumptions,
      historyAssumptions,
    ])
      yield* tryEach(list(sandbox), verdicts);
    yield* tryEach([...trackingAssumptions(sandbox), ...evidenceAssumptions(sandbox)], verdicts);
    yield* tryEach(OUT_OF_REACH, verdicts);
  }
  const exitCode = await printReport(findings());
  console.log(`\n${tableOf(verdicts)}`);
  return exitCode;
}
