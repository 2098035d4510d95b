import { parseArgs } from "node:util";
import { connectPayPal } from "../server/account";
import { type Environment, environment, parseSettings } from "../server/settings";
import { dayOf } from "../shared/time";
import { printReport } from "./findings";
import { invoiceLife } from "./smoke-invoice";
import { payoutAndRepeat, refundAndRepeat } from "./smoke-money";

const INSTRUCTIONS = `paypilot smoke takes an invoice through its whole life in PayPal's sandbox. To run it:

  1. At https://developer.paypal.com, under Apps & Credentials, choose Sandbox and create an app.
  2. Set PAYPAL_CLIENT_ID and PAYPAL_CLIENT_SECRET to that app's, in the environment or in .env.
  3. Leave PAYPILOT_TRANSPORT unset, and PAYPAL_MODE unset or sandbox.

With PAYPAL_SMOKE_CAPTURE_ID, the id of a sandbox payment, it also refunds a cent of that payment.
With PAYPAL_SMOKE_PAYOUT_EMAIL, a sandbox account's address, it also sends that account a small payout.`;

const NEVER_LIVE =
  "paypilot smoke never runs against a live account. Give it a sandbox app, with PAYPAL_MODE=sandbox.";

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
  const { captureId, payoutEmail } = settings.smoke;
  const { baseUrl } = settings.paypal;
  const paypal = connectPayPal(settings.paypal);
  console.log(
    baseUrl ? `Against the stand-in at ${baseUrl}, which is not PayPal.\n` : "Against PayPal's sandbox.\n",
  );

  async function* findings() {
    yield* invoiceLife(paypal, currency, dayOf(Date.now(), timeZone));
    if (captureId) yield* refundAndRepeat(paypal, captureId);
    if (payoutEmail) yield* payoutAndRepeat(paypal, payoutEmail, currency);
  }
  return printReport(findings());
}
