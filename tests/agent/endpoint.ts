import { onTestFinished } from "vitest";
import { createModel } from "@/lib/agent/client/create-model";
import { chunk, scriptedModel } from "../support/model";

const TOOLS = [
  {
    name: "refund_payment",
    description: "Refunds a payment.",
    parameters: {
      type: "object",
      properties: {
        amount: { type: "string" },
        reason: { type: "string" },
        items: { type: "array", items: { type: "object", properties: { name: { type: "string" } } } },
      },
    },
  },
];

export const HELLO = { role: "user", text: "Hello" };

/** The real client, talking HTTP to a scripted endpoint that is checked when the test ends. */
export async function endpointFor(turns, settings = {}) {
  const endpoint = await scriptedModel(turns);
  onTestFinished(async () => {
    await endpoint.close();
    endpoint.verify();
  });
  const model = createModel({ baseUrl: endpoint.url, id: "test-model", ...settings });
  const ask = (messages = [HELLO], more = {}) =>
    model.respond({ system: "Rules", tools: TOOLS, messages, ...more });
  return { endpoint, model, ask };
}

/** A chunk with one piece of a call to refund_payment. */
export function piece({ named = true, args, ...fields }) {
  const fn = { ...(named && { name: "refund_payment" }), arguments: args };
  return chunk({ tool_calls: [{ ...fields, function: fn }] });
}

export const END = chunk({}, "tool_calls");

export const rejection = (message, status = 400) => ({ status, body: { error: { message } } });

/** The conversation after a reply's calls have been answered. */
export function answered(message) {
  return [HELLO, message, ...message.calls.map(({ id }) => ({ role: "tool", callId: id, content: "{}" }))];
}
