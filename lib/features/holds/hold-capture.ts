import { z } from "zod";
import { stillHeld } from "@/lib/books/copy/records";
import { findHold } from "@/lib/books/find-record";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { failAt } from "@/lib/shared/argument-faults";
import { formatMoney } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import { parseMoneyOf } from "../common/amounts";
import { amountOrAll, flag, handle, repeat } from "../common/arguments";
import { partyOf } from "../common/party";
import { captureHold, whyClosed } from "./operations/hold";

export const holdCapture = defineTool({
  name: "hold_capture",
  title: "Capture a hold",
  description:
    "Capture a hold (id, reference or customer): take money that was reserved. To release one use hold_void.",
  examples: [
    { say: "Capture {holder}'s hold", args: { hold: "{holder}" } },
    { say: "Keep $37 from {holder}'s deposit", args: { hold: "{holder}", amount: "37" } },
    {
      say: "Claim $83 of the amount held under L-62 and free the remainder",
      args: { hold: "L-62", amount: "83", release_rest: true },
    },
  ],
  effect: "waits",
  input: z.strictObject({
    hold: handle,
    amount: amountOrAll.describe("Omit for all"),
    release_rest: flag.optional().describe("Let go of what is not taken"),
    repeat,
  }),
  async prepare({ shop }, args) {
    const hold = await findHold(shop, args.hold);
    const { authorization, customer } = hold;
    const asked = parseMoneyOf("hold", authorization.amount, args);
    const { release_rest: releaseRest = false } = args;
    return intent({
      operation: captureHold,
      target: authorization.id,
      amount: asked ?? "rest",
      repeat: args.repeat,
      sendsSame: (earlier) =>
        earlier.releaseRest === releaseRest || earlier.amount.minor === stillHeld(earlier.hold).minor,
      async draft() {
        const closed = whyClosed(hold, shop);
        if (closed) fail(closed.code, closed.message);
        const held = stillHeld(hold);
        const amount = asked ?? held;
        // PayPal allows 15% more than was held, which no cap would have counted.
        if (amount.minor > held.minor) {
          const only = `Only ${formatMoney(held)} is held.`;
          failAt("amount", "amount_exceeded", `${only} Leave out "amount" to take all of it.`, only);
        }
        return {
          plan: { hold, amount, releaseRest },
          tookRest: amount.minor === held.minor,
          party: partyOf(customer, authorization.id, authorization.reference),
          recordAmounts: [authorization.amount, held],
        };
      },
    });
  },
});
