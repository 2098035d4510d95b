import {
  createMcpHandler,
  isLegacyRequest,
  type Server,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import type { Caller } from "../shared/caller";
import type { Shop } from "../shop";
import { mcpServer } from "./server";
import { toolsFor } from "./tools";

/** Answers one request of either protocol era. There are no sessions, so any server can take the next. */
export async function answerMcp(
  shop: Shop,
  caller: Caller,
  received: Request,
  message: unknown,
): Promise<Response> {
  const server = () => mcpServer(toolsFor(shop, caller));
  // The SDK turns away a client that does not name both kinds of reply, though JSON alone will do.
  const { url, method, signal } = received;
  const request = new Request(url, { method, signal, headers: received.headers });
  request.headers.set("accept", "application/json, text/event-stream");
  const takesStream = received.headers.get("accept")?.includes("text/event-stream");
  if (!takesStream && (await isLegacyRequest(request, message)))
    return answerInJson(server(), request, message);
  // The tools never change, so a subscription would only hold a connection open.
  return createMcpHandler(server, { maxSubscriptions: 0 }).fetch(request, { parsedBody: message });
}

async function answerInJson(server: Server, request: Request, message: unknown): Promise<Response> {
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await server.connect(transport);
  return transport.handleRequest(request, { parsedBody: message }).finally(() => server.close());
}
