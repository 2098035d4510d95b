import { may } from "../../shared/caller";
import { fail } from "../../shared/problem";
import { readJson } from "../body";
import { route } from "../route";

export const mcpRoutes = [
  route({
    method: "POST",
    path: "/mcp",
    role: "viewer",
    summary: "Serves the tools by the Model Context Protocol, over Streamable HTTP.",
    statuses: { 403: "`mcp_disabled` or `key_can_confirm`" },
    async handle({ runtime, shop, caller, request }) {
      if (runtime.exposed && !runtime.settings.allowRemoteMcp) {
        fail(
          "mcp_disabled",
          "MCP is off while other machines can reach this server. Set PAYPILOT_MCP_ALLOW_REMOTE=1.",
        );
      }
      if (shop.mode !== "simulator" && may(caller, "approver")) {
        fail(
          "key_can_confirm",
          'This key can confirm payments, and the client\'s model could use it to do so. Give the client one that can only ask: run "paypilot keys add NAME --role agent", or set PAYPILOT_APPROVER_KEY, which makes PAYPILOT_API_KEY such a key.',
        );
      }
      const { answerMcp } = await import("../../mcp/over-http");
      return answerMcp(shop, caller, request, await readJson(request));
    },
  }),
];
