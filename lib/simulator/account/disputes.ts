import { DAY } from "../calendar";
import { find, Refusal, unprocessable } from "../errors";
import type { Capture, Dispute, Upload } from "../state";
import { DIGITS, randomText, schedule, type World } from "../world";
import { CODES, coverFromBank, post } from "./ledger";
import { giveBack, unrefunded } from "./refunds";

const RESPONSE_WINDOW_MS = 10 * DAY;
const CHARGEBACK_FEE_MINOR = 2000;

export type DisputeResponse =
  "send-message" | "provide-evidence" | "provide-supporting-info" | "accept-claim";

export function responsesTo({ status, stage }: Dispute): DisputeResponse[] {
  if (status === "RESOLVED") return [];
  if (status === "UNDER_REVIEW" && stage === "CHARGEBACK") return ["provide-supporting-info"];
  return [
    ...(stage === "INQUIRY" && status !== "UNDER_REVIEW" ? (["send-message"] as const) : []),
    ...(status === "UNDER_REVIEW" ? [] : (["provide-evidence"] as const)),
    "accept-claim",
  ];
}

/** The kinds of evidence that PayPal asks the seller for, and the only ones that it takes. */
export function evidenceWanted({ reason }: Dispute): string[] {
  if (reason === "MERCHANDISE_OR_SERVICE_NOT_RECEIVED") return ["PROOF_OF_FULFILLMENT", "PROOF_OF_REFUND"];
  return reason === "UNAUTHORISED"
    ? ["PROOF_OF_FULFILLMENT", "PROOF_OF_REFUND", "OTHER"]
    : ["PROOF_OF_REFUND", "OTHER"];
}

function checkAllowed(dispute: Dispute, response: DisputeResponse): void {
  if (responsesTo(dispute).includes(response)) return;
  const description = "The dispute does not take this response now.";
  throw unprocessable("ACTION_NOT_ALLOWED_IN_CURRENT_DISPUTE_STATE", description);
}

function change(world: World, dispute: Dispute, changes: Partial<Dispute>): void {
  Object.assign(dispute, changes, { updatedAt: world.now });
  world.emit(
    `CUSTOMER.DISPUTE.${dispute.status === "RESOLVED" ? "RESOLVED" : "UPDATED"}`,
    "dispute",
    dispute.id,
  );
}

export type Complaint = Partial<Pick<Dispute, "reason" | "stage" | "minor" | "respondBy">> & {
  message?: string;
};

export function openDispute(world: World, capture: Capture, complaint: Complaint): Dispute {
  const { state, now } = world;
  const dispute: Dispute = {
    id: `PP-R-${randomText(world, 3, "ABCDEFGHJKLMNPQRSTUVWXYZ")}-${randomText(world, 9, DIGITS)}`,
    captureId: capture.id,
    minor: complaint.minor ?? unrefunded(state, capture),
    currency: capture.currency,
    status: "WAITING_FOR_SELLER_RESPONSE",
    stage: complaint.stage ?? "INQUIRY",
    reason: complaint.reason ?? "MERCHANDISE_OR_SERVICE_NOT_RECEIVED",
    messages: complaint.message ? [{ from: "BUYER", text: complaint.message, at: now }] : [],
    evidence: [],
    respondBy: complaint.respondBy ?? now + RESPONSE_WINDOW_MS,
    at: now,
    updatedAt: now,
  };
  state.disputes[dispute.id] = dispute;
  capture.disputeId = dispute.id;
  // A disputed capture has been seen to read so, with nothing refunded.
  if (dispute.stage === "CHARGEBACK" && capture.status === "COMPLETED") capture.status = "PARTIALLY_REFUNDED";
  schedule(world, "close_dispute", dispute.id, dispute.respondBy);
  world.emit("CUSTOMER.DISPUTE.CREATED", "dispute", dispute.id);
  return dispute;
}

export function sendMessage(world: World, dispute: Dispute, text: string): void {
  checkAllowed(dispute, "send-message");
  dispute.messages.push({ from: "SELLER", text, at: world.now });
  change(world, dispute, { status: "WAITING_FOR_BUYER_RESPONSE" });
}

export function provideEvidence(world: World, dispute: Dispute, evidence: Dispute["evidence"]): void {
  checkAllowed(dispute, "provide-evidence");
  if (evidence.some(({ type }) => !evidenceWanted(dispute).includes(type))) {
    throw new Refusal(400, [{ issue: "EVIDENCE_TYPE_IS_NOT_ALLOWED" }]);
  }
  dispute.evidence.push(...evidence);
  change(world, dispute, { status: "UNDER_REVIEW" });
}

export function provideSupportingInfo(world: World, dispute: Dispute, notes: string, files: Upload[]): void {
  checkAllowed(dispute, "provide-supporting-info");
  change(world, dispute, {
    supportingInfo: [...(dispute.supportingInfo ?? []), { notes, files, at: world.now }],
  });
}

export function acceptClaim(world: World, dispute: Dispute, note?: string): void {
  checkAllowed(dispute, "accept-claim");
  giveBack(world, find(world.state.captures, dispute.captureId), dispute.minor, "dispute_refund", { note });
  change(world, dispute, { status: "RESOLVED", outcome: "RESOLVED_BUYER_FAVOUR" });
}

/** A seller who lets the deadline pass loses. */
export function closeIfUnanswered(world: World, id: string): void {
  const dispute = find(world.state.disputes, id);
  if (dispute.status === "WAITING_FOR_SELLER_RESPONSE") acceptClaim(world, dispute);
}

/** The buyer's bank takes the money back, and PayPal adds a fee. */
export function chargeBack(world: World, capture: Capture): Dispute {
  const dispute = openDispute(world, capture, { stage: "CHARGEBACK", reason: "UNAUTHORISED" });
  const { minor, currency } = dispute;
  coverFromBank(world, { minor: minor + CHARGEBACK_FEE_MINOR, currency });
  post(world, { code: CODES.chargeback, minor: -minor, currency, relatedId: capture.id });
  post(world, { code: CODES.chargebackFee, minor: -CHARGEBACK_FEE_MINOR, currency, relatedId: capture.id });
  Object.assign(capture, { chargedBack: true, updatedAt: world.now });
  world.emit("PAYMENT.CAPTURE.REVERSED", "capture", capture.id);
  change(world, dispute, { status: "RESOLVED", outcome: "RESOLVED_BUYER_FAVOUR" });
  return dispute;
}
