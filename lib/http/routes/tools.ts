import { z } from "zod";
import { parametersOf } from "../../engine/parameters";
import type { ToolCall } from "../../shared/action";
import { TOOLS } from "../../tools/registry";
import { runTool } from "../../tools/run-tool";
import { route } from "../route";
import { toolCall } from "../shapes";
import { statusOf } from "../statuses";

const STATUSES = { done: 200, pending: 202, refused: 422 };

export const toolRoutes = [
  route({
    method: "GET",
    path: "/api/tools",
    role: "viewer",
    summary: "Lists the tools, with a JSON Schema for the arguments of each.",
    handle: () => ({
      tools: TOOLS.map((tool) => {
        const { name, title, description, effect } = tool;
        return { name, title, description, effect, parameters: parametersOf(tool) };
      }),
    }),
  }),
  route({
    method: "POST",
    path: "/api/tools/{name}",
    role: "viewer",
    summary: "Calls a tool through the same gate as the chat. One that writes needs the agent role.",
    // The tool checks its own arguments, so that a program and a model get the same answer.
    body: z.unknown(),
    reply: toolCall,
    statuses: {
      202: "`pending`: the action has not ended.",
      422: "`refused` by the policy, or `error` for bad arguments or PayPal's no.",
      502: "`error`: PayPal failed, and nothing can have moved.",
    },
    async handle({ shop, caller, channel, params, body }) {
      const { call } = await runTool(shop, { caller, channel }, params.name, body);
      return Response.json(call, { status: statusOfCall(call) });
    },
  }),
];

function statusOfCall({ status, error }: ToolCall): number {
  if (status !== "error") return STATUSES[status];
  const code = error?.code ?? "internal_error";
  if (code === "paypal_unavailable") return 502;
  // "No such invoice" and "already decided" are about the arguments, not about this route.
  const general = statusOf(code);
  return code === "unknown_tool" || general === 403 || general >= 500 ? general : 422;
}
