import { z } from "zod";
import { findDispute } from "@/lib/books/find-record";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { fail } from "@/lib/shared/problem";
import { handle, repeat, text } from "../common/arguments";
import { carrier, trackingNumber } from "../common/parcel-arguments";
import { partyOf } from "../common/party";
import { acceptDispute, type Reply, replyToDispute, shown, whyNotTaken } from "./operations/dispute";

const input = z.strictObject({
  dispute: handle,
  response: z.enum(["message", "evidence", "accept"]),
  message: text(2000).optional(),
  carrier: carrier.optional(),
  number: trackingNumber.optional(),
  repeat,
});

export const disputeRespond = defineTool({
  name: "dispute_respond",
  title: "Answer a dispute",
  description:
    "Answer a dispute (id or customer): message the buyer, give evidence (carrier and tracking number), or accept, which refunds them.",
  examples: [
    {
      say: 'Reply to {disputant}\'s dispute saying "It has shipped"',
      args: { dispute: "{disputant}", response: "message", message: "It has shipped" },
    },
    {
      say: "Contest {disputant}'s claim: DHL parcel 4410982276 arrived",
      args: { dispute: "{disputant}", response: "evidence", carrier: "DHL", number: "4410982276" },
    },
    { say: "Concede case PP-D-60417", args: { dispute: "PP-D-60417", response: "accept" } },
  ],
  effect: "waits",
  input,
  async prepare({ shop }, args) {
    const reply = replyOf(args);
    const found = await findDispute(shop, args.dispute);
    const dispute = shown(found);
    const call = { target: `${dispute.id} ${args.response}`, amount: null, repeat: args.repeat };
    const draftOf =
      <Plan>(plan: Plan) =>
      async () => {
        const why = whyNotTaken(found, args.response);
        if (why) fail("wrong_status", why);
        return {
          plan,
          party: partyOf(dispute.buyer, dispute.id, dispute.captureId),
          recordAmounts: [dispute.amount],
          notes: [args.message],
          tracking: args.number,
        };
      };
    if (!reply) {
      const note = args.message ?? "The seller accepts the claim.";
      return intent({
        ...call,
        operation: acceptDispute,
        sendsSame: (earlier) => earlier.note === note,
        draft: draftOf({ dispute, note }),
      });
    }
    // Other words, or another parcel, are a second reply. Its card says that there was a first.
    return intent({
      ...call,
      operation: replyToDispute,
      sendsSame: (earlier) => JSON.stringify(earlier.reply) === JSON.stringify(reply),
      draft: draftOf({ dispute, reply }),
    });
  },
});

/** Undefined for an acceptance. */
function replyOf({ response, message, carrier, number }: z.output<typeof input>): Reply | undefined {
  if (response !== "evidence" && (carrier || number)) {
    fail("invalid_arguments", `A tracking number goes with the response "evidence", not "${response}".`);
  }
  if (response === "accept") return undefined;
  if (response === "message")
    return { response, message: message ?? fail("invalid_arguments", 'Give the "message" to send.') };
  if (carrier && number) return { response, message, parcel: { carrier, number } };
  if (carrier || number || !message) {
    fail(
      "invalid_arguments",
      'Evidence is a "carrier" with its tracking "number", or else a "message" for PayPal.',
    );
  }
  return { response, message };
}
