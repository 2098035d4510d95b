import { type Tool as McpTool, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { parametersOf } from "../engine/parameters";
import type { Tool } from "../engine/tool";
import { type Caller, may } from "../shared/caller";
import type { Shop } from "../shop";
import { TOOLS } from "../tools/registry";
import { runTool } from "../tools/run-tool";
import { type Tools, toolResult } from "./server";

/** The registry as `caller` may use it, through the same gate as the chat. */
export function toolsFor(shop: Shop, caller: Caller): Tools {
  return {
    list: () => ({
      tools: TOOLS.filter(({ effect }) => effect === "reads" || may(caller, "agent")).map(describe),
    }),
    async call(name, args) {
      const { call, forModel } = await runTool(shop, { caller, channel: "mcp" }, name, args ?? {});
      if (call.error?.code === "unknown_tool") {
        throw new ProtocolError(ProtocolErrorCode.InvalidParams, call.error.message);
      }
      return toolResult(forModel);
    },
  };
}

function describe(tool: Tool): McpTool {
  const { name, title, description, effect } = tool;
  return {
    name,
    title,
    description,
    inputSchema: parametersOf(tool) as McpTool["inputSchema"],
    // A hint that is left out is right by default: PayPal is an open world, and with `repeat` no write is idempotent.
    annotations:
      effect === "reads"
        ? { readOnlyHint: true, destructiveHint: false, idempotentHint: true }
        : { readOnlyHint: false, destructiveHint: effect === "waits" },
  };
}
