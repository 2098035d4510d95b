import type { AssistantMessage, ModelCall } from "../../shared/chat";
import type { Message } from "../model";
import type { JsonObject } from "./json";
import { outputItem } from "./read-response";
import { userText } from "./write-request";

const echoedItems = outputItem.array().catch([]);

/** Messages as the Responses API at `origin` takes them. */
export function wireInput(messages: Message[], origin: string): JsonObject[] {
  const turnStart = messages.findLastIndex(({ role }) => role === "user");
  return messages.flatMap((message, at): JsonObject[] => {
    if (message.role === "user") return [{ role: "user", content: userText(message) }];
    if (message.role === "tool")
      return [{ type: "function_call_output", call_id: message.callId, output: message.content }];
    return assistant(message, origin, at > turnStart);
  });
}

/**
 * Within a turn a reply goes back item for item, so that the model goes on from its reasoning. The
 * provider has stored nothing, so an item's id is sent only along with the reasoning that it belongs to.
 */
function assistant({ text, calls, echo }: AssistantMessage, origin: string, inTurn: boolean): JsonObject[] {
  const items = echoedItems.parse(echo?.origin === origin ? echo.fields.output : []);
  const reasoning = items.filter((item) => item.type === "reasoning");
  if (inTurn && reasoning.length > 0 && reasoning.every((item) => item.encrypted_content)) {
    const left = [...calls];
    return items.flatMap((item): JsonObject[] => {
      if (item.type === "reasoning") return [item];
      if (item.type === "message") return [{ ...item, role: "assistant", status: "completed" }];
      return left.splice(0, 1).map((call) => ({ id: item.id, ...wireCall(call) }));
    });
  }
  const phase = items.findLast((item) => item.type === "message")?.phase;
  const said = { role: "assistant", content: text, ...(phase && { phase }) };
  return [...(text ? [said] : []), ...calls.map(wireCall)];
}

function wireCall({ id, name, arguments: args }: ModelCall): JsonObject {
  return { type: "function_call", call_id: id, name, arguments: JSON.stringify(args) };
}
