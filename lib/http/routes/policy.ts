import { z } from "zod";
import { previewSpend, reportPolicy } from "../../engine/policy-report";
import { amount, currency, email, text } from "../../features/common/arguments";
import { SPEND_KINDS } from "../../policy/document";
import { savePolicy } from "../../policy/source";
import { route } from "../route";

export const policyRoutes = [
  route({
    method: "GET",
    path: "/api/policy",
    role: "viewer",
    summary: "The spending policy, and how much of each daily cap is taken.",
    statuses: { 503: "The policy cannot be read." },
    handle: ({ shop }) => reportPolicy(shop),
  }),
  route({
    method: "PUT",
    path: "/api/policy",
    role: "owner",
    summary: "Replaces the policy with a document like the policy file. If-Match may carry its revision.",
    // The policy has its own checker, which names each field at fault.
    body: z.record(z.string(), z.unknown()),
    statuses: { 409: "The policy comes from a file, or was changed since that revision." },
    async handle({ shop, caller, request, body }) {
      const revision = request.headers.get("if-match")?.replaceAll('"', "");
      await savePolicy(shop, caller, body, { revision });
      return reportPolicy(shop);
    },
  }),
  route({
    method: "POST",
    path: "/api/policy/preview",
    role: "viewer",
    summary: "Says what would happen to a payment, and stores nothing.",
    body: z.strictObject({
      kind: z.enum(SPEND_KINDS),
      amount,
      currency: currency.optional(),
      vendor: text(254).optional(),
      email: email.optional(),
      deal: text(127).optional(),
      item: text(200).optional(),
    }),
    handle: ({ shop, body }) => previewSpend(shop, body),
  }),
];
