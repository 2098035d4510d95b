import { z } from "zod";
import { stillHeld } from "@/lib/books/copy/records";
import { findHold } from "@/lib/books/find-record";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { fail } from "@/lib/shared/problem";
import { handle, repeat } from "../common/arguments";
import { partyOf } from "../common/party";
import { voidHold, whyClosed } from "./operations/hold";

export const holdVoid = defineTool({
  name: "hold_void",
  title: "Release a hold",
  description:
    "Release or cancel a hold (id, reference or customer): the customer keeps their money. Not for funds that PayPal withholds.",
  examples: [
    { say: "Release {holder}'s hold", args: { hold: "{holder}" } },
    { say: "Lift the deposit held under L-62, we won't need it", args: { hold: "L-62" } },
  ],
  effect: "waits",
  input: z.strictObject({ hold: handle, repeat }),
  async prepare({ shop }, args) {
    const hold = await findHold(shop, args.hold);
    const { id, reference } = hold.authorization;
    return intent({
      operation: voidHold,
      target: id,
      amount: null,
      repeat: args.repeat,
      async draft() {
        const closed = whyClosed(hold, shop);
        if (closed) fail(closed.code, closed.message);
        return {
          plan: { hold },
          party: partyOf(hold.customer, id, reference),
          recordAmounts: [stillHeld(hold)],
        };
      },
    });
  },
});
