import { z } from "zod";
import { TRUST } from "@/lib/engine/cause";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import type { Channel } from "@/lib/shared/action";
import { atArgument } from "@/lib/shared/argument-faults";
import { fail } from "@/lib/shared/problem";
import { parseMoney } from "@/lib/shared/typed-money";
import { amount, currency, email, handle, line, reference, repeat } from "../common/arguments";
import { readRecurrence, timingArguments } from "../schedules/arguments";
import { askForSeries } from "../schedules/ask";
import { payeeOf, payout } from "./operations/payout";

export const payoutSend = defineTool({
  name: "payout_send",
  title: "Pay a vendor",
  description:
    "Pay a vendor: send them money from the balance, as for their bill. Not for refunds or bank transfers.",
  examples: [
    {
      say: "Pay {vendor} $265 for packaging",
      args: { vendor: "{vendor}", amount: "265", memo: "packaging" },
    },
    {
      say: "We owe {vendor} $318.70 on their bill TF-88, so clear it",
      args: { vendor: "{vendor}", amount: "318.70", deal: "TF-88" },
    },
    {
      say: "Transfer 93 euros to {vendor} at ar@tidewater.example",
      args: { vendor: "{vendor}", amount: "93", currency: "EUR", email: "ar@tidewater.example" },
    },
    {
      say: "Schedule a recurring payout of $415 to {vendor} every month, 6 times, from 1 April 2025",
      args: { vendor: "{vendor}", amount: "415", every: "month", times: 6, start_date: "2025-04-01" },
    },
  ],
  effect: "waits",
  input: z.strictObject({
    vendor: handle,
    amount,
    currency: currency.optional(),
    email: email.optional().describe("Only if the merchant gave one"),
    deal: reference.optional().describe("Bill or order number, if given"),
    memo: line(1000).optional().describe("What it is for; the vendor sees it"),
    ...timingArguments,
    repeat,
  }),
  async prepare({ shop, cause }, args) {
    const { deal, memo } = args;
    refuseDescriptionAsDeal(deal, cause.channel);
    const amount = atArgument("amount", () =>
      parseMoney(args.amount, { currency: args.currency, fallback: shop.currency }),
    );
    const { vendor, target } = await payeeOf(shop, args.vendor, args.email);
    const when = readRecurrence(shop, args);
    if (when) {
      const bill = { kind: "payout", vendor, amount, deal, memo } as const;
      return askForSeries(shop, bill, when, {
        evidence: { party: vendor, notes: [memo] },
        repeat: args.repeat,
      });
    }
    return intent({
      operation: payout,
      target,
      amount,
      reference: deal,
      repeat: args.repeat,
      draft: async () => ({ plan: { vendor, amount, deal, memo }, party: vendor, notes: [memo] }),
    });
  },
});

/** A deal is paid once and for ever, so a model's "rent" would block every later month's. */
function refuseDescriptionAsDeal(deal: string | undefined, channel: Channel): void {
  if (!TRUST[channel].model || !deal || !/^[\p{L} ]*\p{Ll}{2}[\p{L} ]*$/u.test(deal)) return;
  fail(
    "invalid_arguments",
    `"deal" is a bill or order number, and "${deal}" is not one. Put it in "memo", and leave "deal" out.`,
  );
}
