import { z } from "zod";
import { beginTurn, getConversation, stopTurn } from "../../agent/chat";
import { deleteConversation, listConversations } from "../../agent/conversations";
import { namesOf } from "../../agent/shop-names";
import { MAX_ATTACHED } from "../../shared/batches";
import type { ChatEvent } from "../../shared/chat";
import { fail } from "../../shared/problem";
import { plainText } from "../../shared/text";
import { suggestionsFor } from "../../tools/suggestions";
import { eventStream, wantsEvents } from "../event-stream";
import { chatReply } from "../replies";
import { route } from "../route";
import { statusOf } from "../statuses";

const MAX_MESSAGE_CHARS = 8000;

// Any other field is ignored. History lives on the server, and a caller cannot supply one.
const chatRequest = z.object({
  message: z.string().overwrite(plainText).trim().min(1).max(MAX_MESSAGE_CHARS),
  conversation_id: z.string().overwrite(plainText).min(1).max(100).nullish(),
  file_ids: z.array(z.string().overwrite(plainText).min(1).max(100)).max(MAX_ATTACHED).nullish(),
});

export const chatRoutes = [
  route({
    method: "POST",
    path: "/api/chat",
    role: "viewer",
    summary:
      "Answers a message, as JSON or, with Accept: text/event-stream, as events. A viewer gets the tools that only read.",
    body: chatRequest,
    reply: chatReply,
    statuses: {
      404: "There is no such conversation, or no such file.",
      409: "The conversation's last message is still being answered.",
      502: "The model failed before any tool ran. After one has, the reply is 200 and carries `error`.",
      503: "No model is configured.",
    },
    async handle({ runtime, shop, caller, visitor, request, body }) {
      const model = visitor ? runtime.visitors?.takeModel(shop) : runtime.model;
      const missing = runtime.settings.modelMissing;
      if (!model)
        fail("model_not_configured", `Chat needs a model. Set ${missing.join(" and ")}.`, { missing });

      const conversationId = body.conversation_id ?? undefined;
      const runTurn = await beginTurn(shop, caller, model, {
        message: body.message,
        conversationId,
        fileIds: [...new Set(body.file_ids)],
      });
      if (wantsEvents(request)) return eventStream<ChatEvent>(runTurn);
      const reply = await runTurn();
      return reply.error && reply.tool_calls.length === 0
        ? Response.json(reply, { status: statusOf(reply.error.code) })
        : reply;
    },
  }),
  route({
    method: "GET",
    path: "/api/suggestions",
    role: "viewer",
    summary: "Requests to try in the chat: the tools' examples, with this shop's own names.",
    handle: async ({ shop }) => suggestionsFor(await namesOf(shop)),
  }),
  route({
    method: "GET",
    path: "/api/conversations",
    role: "viewer",
    summary: "Lists the caller's own conversations, the latest first.",
    query: z.object({
      before: z
        .string()
        .regex(/^\d{1,15}_[\w-]+$/, "is not the `next` of a page")
        .optional(),
    }),
    handle: ({ shop, caller, query }) => listConversations(shop, caller, query.before),
  }),
  route({
    method: "GET",
    path: "/api/conversations/{id}",
    role: "viewer",
    summary: "Shows a conversation, with each card as it stands now and a running turn as far as it has got.",
    handle: async ({ shop, caller, params }) => ({
      conversation: await getConversation(shop, caller, params.id),
    }),
  }),
  route({
    method: "POST",
    path: "/api/conversations/{id}/stop",
    role: "viewer",
    summary: "Stops the conversation's running turn. Cards that it has made stay.",
    handle: async ({ shop, caller, params }) => ({ stopped: await stopTurn(shop, caller, params.id) }),
  }),
  route({
    method: "DELETE",
    path: "/api/conversations/{id}",
    role: "viewer",
    summary: "Deletes a conversation. Its actions and their audit entries stay.",
    async handle({ shop, caller, params }) {
      await deleteConversation(shop, caller, params.id);
      return { deleted: true };
    },
  }),
];
