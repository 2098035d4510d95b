import { randomInt } from "node:crypto";
import { describeParcel } from "../paypal/carriers";
import { evidenceTypeFor, responsesTo } from "../paypal/disputes";
import { ifFound } from "../paypal/errors";
import { trackerId } from "../paypal/tracking";
import { type Assumption, holds, notTried, type Sandbox } from "./smoke-trial";

/** Puts one made-up parcel on the payment, and leaves it cancelled. Nobody is emailed. */
export function trackingAssumptions({
  paypal: { payments, tracking, write },
  captureId = "",
}: Sandbox): Assumption[] {
  const parcel = { carrier: "UPS", number: `SMOKE${randomInt(1e11, 1e12)}` };
  let orderId: string | undefined;
  const add = () =>
    orderId
      ? write.addTracking(orderId, { ...parcel, captureId })
      : write.addPaymentTracking(captureId, parcel);
  const cancel = () =>
    orderId
      ? write.cancelTracking(orderId, trackerId(captureId, parcel.number))
      : write.updatePaymentTracking(captureId, { ...parcel, status: "CANCELLED" });

  async function listedOnceAs(status: string): Promise<string> {
    const ours = (await tracking.list(captureId)).filter(({ number }) => number === parcel.number);
    const seen = ours.map((each) => `${describeParcel(each)} as ${each.status}`).join(", ");
    const held = ours.length === 1 && ours[0]?.status === status && ours[0].carrier === parcel.carrier;
    return holds(held, `The payment lists ${seen || "no such tracker"}.`);
  }

  return [
    {
      name: "Tracking list",
      claim: "This app may list a payment's tracking. With none, the list is empty or 404.",
      async check() {
        if (!captureId) notTried("Give the id of a payment as PAYPAL_SMOKE_CAPTURE_ID.");
        ({ orderId } = await payments.getCapture(captureId));
        const listed = await ifFound(tracking.list(captureId));
        return listed ? `PayPal lists ${listed.length}.` : "PayPal answers 404.";
      },
    },
    {
      name: "Tracking",
      claim: "A tracker that is added is listed at once, with its carrier.",
      needs: "Tracking list",
      check: () => add().then(() => listedOnceAs("SHIPPED")),
    },
    {
      name: "Tracking carrier",
      claim: "A tracker's carrier can be changed, whichever API added it.",
      needs: "Tracking",
      async check() {
        parcel.carrier = "DHL";
        await write.updatePaymentTracking(captureId, parcel);
        return listedOnceAs("SHIPPED");
      },
    },
    {
      name: "Tracking cancel",
      claim: "A tracker can be cancelled, which is how a wrong number is corrected.",
      needs: "Tracking",
      check: () => cancel().then(() => listedOnceAs("CANCELLED")),
    },
    {
      name: "Tracking again",
      claim: "A cancelled number that is added again is there once, and in force.",
      needs: "Tracking cancel",
      async check() {
        await add();
        return listedOnceAs("SHIPPED").finally(cancel);
      },
    },
    {
      name: "Tracking email",
      claim: "PayPal emails the buyer when asked to, also of a tracker that it has already.",
      check: () => notTried("Use tracking_add with notify, and look in the sandbox's notifications."),
    },
  ];
}

/** One transparent pixel. */
const PIXEL = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");

export function evidenceAssumptions({ paypal: { disputes, write }, disputeId = "" }: Sandbox): Assumption[] {
  return [
    {
      name: "Evidence file",
      claim: "A dispute takes a file with its evidence, and lists it by name.",
      async check() {
        if (!disputeId) notTried("Give the id of an open dispute as PAYPAL_SMOKE_DISPUTE_ID.");
        const dispute = await disputes.get(disputeId);
        if (!responsesTo(dispute).includes("evidence")) notTried("That dispute takes no evidence now.");
        const file = new File([PIXEL], `smoke-${randomInt(1e9)}.gif`, { type: "image/gif" });
        const [notes, parcel] = ["PayPilot smoke test", { carrier: "UPS", number: "SMOKE1" }];
        const type = !dispute.notesOnly && evidenceTypeFor(dispute, parcel);
        if (type) await write.provideDisputeEvidence(disputeId, { type, parcels: [parcel], notes, file });
        else await write.provideDisputeNote(disputeId, notes, file);
        const listed = (await disputes.get(disputeId)).evidence.flatMap(({ files }) => files);
        return holds(listed.includes(file.name), `The dispute lists ${listed.join(", ") || "no file"}.`);
      },
    },
  ];
}
