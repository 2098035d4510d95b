import { z } from "zod";
import { askAgain } from "../../engine/ask-again";
import { cancel } from "../../engine/cancel";
import { confirm } from "../../engine/confirm";
import { countOpen, getAction, listActions } from "../../engine/queries";
import { resolve } from "../../engine/resolve";
import { type ActionsReply, actionReply, actionsReply } from "../replies";
import { route } from "../route";
import { actionStatus } from "../shapes";

const id = z.string().min(1).max(200);
const words = z.string().trim().max(1000);

const NO_SUCH_ACTION = { 404: "There is no such action." };
const EXPIRED = { 410: "`expired`" };

export const actionRoutes = [
  route({
    method: "GET",
    path: "/api/actions",
    role: "viewer",
    summary: "Lists actions, newest first.",
    query: z.object({
      status: z
        .string()
        .describe("One status, or several with commas between")
        .transform((list) => list.split(","))
        .pipe(z.array(actionStatus))
        .optional(),
      conversation_id: id.optional(),
      only: z.literal("batches").optional(),
      before: z.coerce.number().int().positive().optional(),
      order: z
        .enum(["newest", "expiry"])
        .optional()
        .describe("By `expiry`, the first to expire come first, on one page"),
      limit: z.coerce.number().int().min(1).max(200).optional(),
    }),
    reply: actionsReply,
    async handle({ shop, query: { conversation_id, ...filter } }): Promise<ActionsReply> {
      const page = await listActions(shop, { ...filter, conversationId: conversation_id });
      return { ...page, counts: await countOpen(shop) };
    },
  }),
  route({
    method: "GET",
    path: "/api/actions/{id}",
    role: "viewer",
    summary: "Shows an action as it stands now.",
    reply: actionReply,
    statuses: NO_SUCH_ACTION,
    handle: async ({ shop, params }) => ({ action: await getAction(shop, params.id) }),
  }),
  route({
    method: "POST",
    path: "/api/confirm",
    role: "agent",
    summary:
      "Approves a pending action, which takes an approver unless it has `asker_may_confirm`. The last approval releases it. The reply is 200 whatever PayPal answered: read the action's status.",
    // Any other field is ignored: nothing that a caller adds can change what is sent.
    body: z.object({ action_id: id, acknowledge: z.array(z.string().max(100)).max(20).nullish() }),
    reply: actionReply,
    statuses: {
      ...NO_SUCH_ACTION,
      ...EXPIRED,
      409: "`already_decided`, `already_approved` or `needs_acknowledgement`; or `stale` or a policy refusal, which cancel the action.",
      503: "PayPal, the policy or the database cannot be read, or sending is paused. The action stays pending.",
    },
    handle: async ({ shop, caller, body }) => ({
      action: await confirm(shop, caller, body.action_id, body.acknowledge ?? []),
    }),
  }),
  route({
    method: "POST",
    path: "/api/cancel",
    role: "agent",
    summary:
      "Withdraws a pending action, or stops the unsent rows of a batch: an agent its own, an approver any. The model hears the reason.",
    body: z.object({ action_id: id, reason: words.nullish() }),
    reply: actionReply,
    statuses: { ...NO_SUCH_ACTION, ...EXPIRED, 409: "`already_decided`" },
    handle: async ({ shop, caller, body }) => ({
      action: await cancel(shop, caller, body.action_id, body.reason ?? undefined),
    }),
  }),
  route({
    method: "POST",
    path: "/api/resolve",
    role: "approver",
    summary: "Records how an unknown action ended, after a person has looked in PayPal.",
    body: z.object({
      action_id: id,
      outcome: z.enum(["succeeded", "failed"]),
      note: words.min(1, "say what you found in PayPal"),
    }),
    reply: actionReply,
    statuses: { ...NO_SUCH_ACTION, 409: "`still_settling` or `already_decided`" },
    handle: async ({ shop, caller, body }) => ({
      action: await resolve(shop, caller, body.action_id, body.outcome, body.note),
    }),
  }),
  route({
    method: "POST",
    path: "/api/ask-again",
    role: "agent",
    summary:
      "Leads from an expired card to what has taken its place, or else draws it afresh. A new card always waits.",
    body: z.object({ action_id: id }),
    reply: actionReply.extend({ repeated: z.literal(true).optional() }),
    statuses: { ...NO_SUCH_ACTION, 409: "`not_expired`, `stale` or a policy refusal" },
    handle: ({ shop, caller, body }) => askAgain(shop, caller, body.action_id),
  }),
];
