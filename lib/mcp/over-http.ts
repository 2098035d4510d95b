import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Caller } from "../shared/caller";
import type { Shop } from "../shop";
import { mcpServer } from "./server";
import { toolsFor } from "./tools";

/** Answers one request of either protocol era. There are no sessions, so any server can take the next. */
export function answerMcp(shop: Shop, caller: Caller, request: Request, message: unknown): Promise<Response> {
  // The tools never change, so a subscription would only hold a connection open.
  const handler = createMcpHandler(() => mcpServer(toolsFor(shop, caller)), { maxSubscriptions: 0 });
  return handler.fetch(request, { parsedBody: message });
}
