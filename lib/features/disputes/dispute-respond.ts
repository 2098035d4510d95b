import { z } from "zod";
import { findDispute } from "@/lib/books/find-record";
import { readTracking, trackedPayment, withNumber } from "@/lib/books/pull/tracking";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { type Parcel, sameCarrier } from "@/lib/paypal/carriers";
import type { Dispute } from "@/lib/paypal/disputes";
import { atArgument, failAt } from "@/lib/shared/argument-faults";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { handle, repeat, text } from "../common/arguments";
import { carrier, trackingNumber } from "../common/parcel-arguments";
import { partyOf } from "../common/party";
import { findEvidence } from "./evidence-files";
import {
  acceptDispute,
  asNote,
  type Evidence,
  type Reply,
  replyToDispute,
  shown,
  whyNotTaken,
} from "./operations/dispute";

const MAX_NOTE_LENGTH = 2000;

const input = z.strictObject({
  dispute: handle,
  response: z.enum(["message", "evidence", "accept"]),
  message: text(MAX_NOTE_LENGTH).optional(),
  carrier: carrier.optional(),
  number: trackingNumber.optional(),
  file: handle.optional(),
  repeat,
});

type Args = z.output<typeof input>;

export const disputeRespond = defineTool({
  name: "dispute_respond",
  title: "Answer a dispute",
  description:
    "Answer a dispute (id or customer): message the buyer, give evidence (by default the payment's tracking), or accept, which refunds them.",
  examples: [
    {
      say: 'Reply to {disputant}\'s dispute saying "It has shipped"',
      args: { dispute: "{disputant}", response: "message", message: "It has shipped" },
    },
    {
      say: "Contest {disputant}'s claim: DHL parcel 4410982276 arrived",
      args: { dispute: "{disputant}", response: "evidence", carrier: "DHL", number: "4410982276" },
    },
    {
      say: "Send PayPal our tracking and the signed receipt evidence_4b9 as proof in {disputant}'s case",
      args: { dispute: "{disputant}", response: "evidence", file: "evidence_4b9" },
    },
    { say: "Concede case PP-D-60417", args: { dispute: "PP-D-60417", response: "accept" } },
  ],
  effect: "waits",
  input,
  async prepare({ shop }, args) {
    checkArguments(args);
    const found = await findDispute(shop, args.dispute);
    const reply = await replyOf(shop, found, args);
    const dispute = shown(found);
    const call = { target: `${dispute.id} ${args.response}`, amount: null, repeat: args.repeat };
    const draftOf =
      <Plan>(plan: Plan) =>
      async () => {
        const why = whyNotTaken(found, args.response);
        if (why) fail("wrong_status", why);
        if (reply?.response === "evidence") checkEvidence(found, reply);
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

function checkArguments({ response, message, carrier, number, file }: Args): void {
  if (response !== "evidence" && (carrier || number || file)) {
    const what = file ? "A file" : "A tracking number";
    fail("invalid_arguments", `${what} goes with the response "evidence", not "${response}".`);
  }
  if (response === "message" && !message)
    failAt("message", "invalid_arguments", 'Give the "message" to send.', "Write the message.");
}

/** Undefined for an acceptance. */
async function replyOf(shop: Shop, dispute: Dispute, args: Args): Promise<Reply | undefined> {
  const { response, message, file: id } = args;
  if (response === "accept") return undefined;
  if (response === "message") return { response, message: message ?? "" };
  const file = id ? await atArgument("file", () => findEvidence(shop, id)) : undefined;
  return { response, message, ...(await parcelsFor(shop, dispute, args)), file };
}

/** Whatever the call leaves out comes from the payment's tracking. */
async function parcelsFor(
  shop: Shop,
  { captureId }: Dispute,
  { carrier, number }: Args,
): Promise<Pick<Evidence, "parcel" | "tracked">> {
  if (carrier && number) return { parcel: { carrier, number } };
  const trackers = (captureId && (await readTracking(shop, await trackedPayment(shop, captureId)))) || [];
  const needsCarrier = (of: string) =>
    failAt(
      "carrier",
      "invalid_arguments",
      `Give the "carrier" of tracking number ${of}.`,
      `Say which carrier took ${of}.`,
    );
  if (number)
    return { parcel: { carrier: withNumber(trackers, number)?.carrier ?? needsCarrier(number), number } };

  const tracked = trackers.flatMap((each): Parcel[] => {
    if (!each.number) return [];
    const named = each.carrier ?? carrier ?? needsCarrier(each.number);
    return sameCarrier(named, carrier ?? named) ? [{ carrier: named, number: each.number }] : [];
  });
  if (carrier && tracked.length === 0) {
    const message = `No ${carrier} tracking was found on the payment, so give its "number".`;
    failAt("number", "invalid_arguments", message, "Give the tracking number.");
  }
  return tracked.length > 0 ? { tracked } : {};
}

function checkEvidence({ notesOnly }: Dispute, evidence: Evidence): void {
  const { parcel, tracked, message, file } = evidence;
  if (!parcel && !tracked && !message && !file) {
    failAt(
      "message",
      "invalid_arguments",
      'No tracking was found on the payment. Give a "carrier" with its tracking "number", a "message" for PayPal or a "file".',
      "Give a tracking number, a note or a file.",
    );
  }
  const over = notesOnly ? asNote(evidence).length - MAX_NOTE_LENGTH : 0;
  if (over > 0)
    failAt(
      "message",
      "invalid_arguments",
      `With the tracking, the note is ${over} characters longer than PayPal takes.`,
    );
}
