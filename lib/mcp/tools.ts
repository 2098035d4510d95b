import { type Tool as McpTool, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import { parametersOf } from "../engine/parameters";
import type { Tool } from "../engine/tool";
import { type Caller, may } from "../shared/caller";
import type { Shop } from "../shop";
import { TOOLS } from "../tools/registry";
import { runTool } from "../tools/run-tool";
import { type Tools, toolResult } from "./server";

// Every tool carries this, and some clients show it to their model, so it is kept short.
const OUTPUT_SCHEMA = {
  type: "object" as const,
  properties: {
    status: { type: "string", enum: ["done", "pending", "refused", "error"] },
    result: {},
    action: { type: "object", required: ["action_id", "status", "summary", "approval_url"] },
    repeated: { type: "boolean" },
    error: { type: "object", required: ["code", "message"] },
  },
  required: ["status"],
};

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
    inputSchema: { ...parametersOf(tool), additionalProperties: false } as McpTool["inputSchema"],
    outputSchema: OUTPUT_SCHEMA,
    annotations: {
      readOnlyHint: effect === "reads",
      destructiveHint: effect === "waits",
      // A repeat is caught for a day, and `repeat` overrides that, so no write can promise this.
      idempotentHint: effect === "reads",
      openWorldHint: true,
    },
  };
}
