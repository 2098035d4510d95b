import { z } from "zod";
import {
  acceptClaim,
  evidenceWanted,
  provideEvidence,
  provideSupportingInfo,
  responsesTo,
  sendMessage,
} from "../account/disputes";
import { DAY, stamp } from "../calendar";
import { find, invalid } from "../errors";
import { wireMoney } from "../money";
import type { Dispute, Upload } from "../state";
import type { World } from "../world";
import { bodyOf, type Call, link, linkWith, ok, param, routesUnder, timeParam, wholeParam } from "./route";

const BASE = "/v1/customer/disputes";
const route = routesUnder(BASE, "disputes");
const HISTORY_MS = 180 * DAY;

const STATES = {
  WAITING_FOR_SELLER_RESPONSE: "REQUIRED_ACTION",
  WAITING_FOR_BUYER_RESPONSE: "REQUIRED_OTHER_PARTY_ACTION",
  UNDER_REVIEW: "UNDER_PAYPAL_REVIEW",
  RESOLVED: "RESOLVED",
};

const selfLink = (id: string) => link("self", `${BASE}/${id}`);

function disputeSummary(dispute: Dispute) {
  return {
    dispute_id: dispute.id,
    status: dispute.status,
    reason: dispute.reason,
    dispute_life_cycle_stage: dispute.stage,
    dispute_amount: wireMoney(dispute.minor, dispute.currency),
    create_time: stamp(dispute.at),
    update_time: stamp(dispute.updatedAt),
    links: [selfLink(dispute.id)],
  };
}

const documentsOf = (files: Upload[] = []) => files[0] && files.map(({ name }) => ({ name }));

/** What PayPal asks for stands in one list with what it was given. */
function evidencesOf(dispute: Dispute) {
  const wanted = responsesTo(dispute).includes("provide-evidence") ? evidenceWanted(dispute) : [];
  return [
    ...wanted.map((type) => ({
      evidence_type: type,
      source: "REQUESTED_FROM_SELLER",
      date: stamp(dispute.at),
    })),
    ...dispute.evidence.map(({ type, notes, parcels, files, at }) => ({
      evidence_type: type,
      source: "SUBMITTED_BY_SELLER",
      notes,
      documents: documentsOf(files),
      date: stamp(at),
      evidence_info: parcels[0] && {
        tracking_info: parcels.map(({ carrier, otherName, number }) => ({
          carrier_name: carrier,
          carrier_name_other: otherName,
          tracking_number: number,
        })),
      },
    })),
  ];
}

export function disputeView({ state }: World, dispute: Dispute) {
  const { id, messages, outcome } = dispute;
  const capture = find(state.captures, dispute.captureId);
  const summary = disputeSummary(dispute);
  const evidences = evidencesOf(dispute);
  const responses = responsesTo(dispute).map((each) =>
    link(each.replaceAll("-", "_"), `${BASE}/${id}/${each}`, "POST"),
  );
  return {
    ...summary,
    seller_response_due_date:
      dispute.status === "WAITING_FOR_SELLER_RESPONSE" ? stamp(dispute.respondBy) : undefined,
    dispute_channel: capture.chargedBack ? "EXTERNAL" : "INTERNAL",
    disputed_transactions: [
      {
        seller_transaction_id: capture.id,
        create_time: stamp(capture.at),
        gross_amount: wireMoney(capture.minor, capture.currency),
        invoice_number: capture.reference,
        buyer: { name: capture.payer.name },
        seller: { merchant_id: state.merchant.id, name: state.merchant.name },
      },
    ],
    messages:
      messages[0] &&
      messages.map(({ from, text, at }) => ({ posted_by: from, content: text, time_posted: stamp(at) })),
    evidences: evidences[0] && evidences,
    supporting_info: dispute.supportingInfo?.map(({ notes, files, at }) => ({
      notes,
      documents: documentsOf(files),
      source: "SUBMITTED_BY_SELLER",
      provided_time: stamp(at),
    })),
    dispute_outcome: outcome && {
      outcome_code: outcome,
      amount_refunded: outcome === "RESOLVED_BUYER_FAVOUR" ? summary.dispute_amount : undefined,
    },
    links: [...summary.links, ...responses],
  };
}

function list(call: Call) {
  const earliest = call.world.now - HISTORY_MS;
  const [opened, after = earliest, before = Infinity] = [
    "start_time",
    "update_time_after",
    "update_time_before",
  ].map((name) => timeParam(call, name));
  if (Math.min(opened ?? after, after) < earliest) throw invalid("start_time", "It must be within 180 days.");
  const [captureId, states] = [
    param(call, "disputed_transaction_id"),
    param(call, "dispute_state")?.split(","),
  ];
  const all = Object.values(call.world.state.disputes)
    .filter(({ at, updatedAt }) => at >= (opened ?? at) && updatedAt >= after && updatedAt <= before)
    .filter((each) => each.captureId === (captureId ?? each.captureId))
    .filter(({ status }) => states?.includes(STATES[status]) ?? true)
    .sort((one, other) => other.at - one.at);
  const start = Number(Buffer.from(param(call, "next_page_token") ?? "", "base64").toString());
  if (!Number.isInteger(start) || start < 0)
    throw invalid("next_page_token", "PayPal did not issue this token.");
  const end = start + wholeParam(call, "page_size", 10, 50);
  const next = end < all.length ? [linkWith(call, "next", { next_page_token: btoa(String(end)) })] : [];
  const items = all
    .slice(start, end)
    .map((each) => ({ ...disputeSummary(each), dispute_state: STATES[each.status] }));
  return ok({ items, links: [linkWith(call, "self"), ...next] });
}

const words = z.string().min(1).max(2000);
const parcel = z.object({
  carrier_name: z.string(),
  carrier_name_other: z.string().optional(),
  tracking_number: z.string().min(1).max(255),
});
const proof = z.object({
  evidence_type: z.string().default("OTHER"),
  notes: words.optional(),
  evidence_info: z.object({ tracking_info: z.array(parcel).default([]) }).optional(),
});

const FILE_NAME = /^[\w,\s-]+\.(jpe?g|gif|png|pdf)$/i;
const MAX_FILE_BYTES = 10_000_000;

function respond<T>(
  schema: z.ZodType<T>,
  act: (world: World, dispute: Dispute, body: T, files: Upload[]) => void,
) {
  return (call: Call) => {
    const unfit = call.files.find(({ name, size }) => !FILE_NAME.test(name) || size >= MAX_FILE_BYTES);
    if (unfit)
      throw invalid(unfit.part, "It must be a JPG, GIF, PNG or PDF under 10 MB.", "INVALID_EVIDENCE_FILE");
    act(call.world, find(call.world.state.disputes, call.id), bodyOf(call, schema), call.files);
    return ok({ links: [selfLink(call.id)] });
  };
}

export const disputeRoutes = [
  route("dispute.list", "GET", "read", list),
  route("dispute.get", "GET /{id}", "read", ({ world, id }) =>
    ok(disputeView(world, find(world.state.disputes, id))),
  ),
  route(
    "dispute.message",
    "POST /{id}/send-message",
    "write",
    respond(z.object({ message: words }), (world, dispute, { message }) =>
      sendMessage(world, dispute, message),
    ),
  ),
  route(
    "dispute.evidence",
    "POST /{id}/provide-evidence",
    "write",
    respond(z.object({ evidences: z.array(proof).min(1) }), (world, dispute, { evidences }, files) => {
      const evidence = evidences.map(({ evidence_type: type, notes, evidence_info }) => {
        const parcels = (evidence_info?.tracking_info ?? []).map((each) => ({
          carrier: each.carrier_name,
          otherName: each.carrier_name_other,
          number: each.tracking_number,
        }));
        return { type, notes, parcels, files, at: world.now };
      });
      provideEvidence(world, dispute, evidence);
    }),
  ),
  route(
    "dispute.supporting_info",
    "POST /{id}/provide-supporting-info",
    "write",
    respond(z.object({ notes: words }), (world, dispute, { notes }, files) =>
      provideSupportingInfo(world, dispute, notes, files),
    ),
  ),
  route(
    "dispute.accept",
    "POST /{id}/accept-claim",
    "money",
    respond(z.object({ note: words }), (world, dispute, { note }) => acceptClaim(world, dispute, note)),
  ),
];
