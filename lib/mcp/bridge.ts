import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { CallToolResult, ListToolsResult } from "@modelcontextprotocol/server";
import { fail, ProblemError } from "../shared/problem";
import { MINUTE_MS } from "../shared/time";
import { networkFetch } from "../system/network";
import { VERSION } from "../system/version";
import { type Tools, toolResult } from "./server";

// A first question on a large account waits for PayPal several times.
const CALL_TIMEOUT_MS = 5 * MINUTE_MS;

/** The tools of the server at `url`. Each request connects anew, so the server may start later or restart. */
export function remoteTools(url: string, apiKey: string | undefined): Tools {
  async function ask<T>(request: (client: Client) => Promise<T>): Promise<T> {
    const client = new Client({ name: "paypilot-bridge", version: VERSION });
    const headers = apiKey ? { authorization: `Bearer ${apiKey}` } : undefined;
    try {
      await client.connect(
        new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit: { headers }, fetch: reach }),
      );
      return await request(client);
    } finally {
      await client.close();
    }
  }

  return {
    list: () => ask((client) => client.listTools()) as Promise<ListToolsResult>,
    call: (name, args) =>
      ask((client) => client.callTool({ name, arguments: args }, { timeout: CALL_TIMEOUT_MS })).catch(
        (error) => {
          // As a result it reaches the client's model, which can tell the user what to mend.
          if (error instanceof ProblemError) return toolResult({ status: "error", error: error.toProblem() });
          throw error;
        },
      ) as Promise<CallToolResult>,
  };
}

/** Puts the server's own words in place of the SDK's bare status codes. */
async function reach(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await networkFetch(new Request(url, init)).catch(() =>
    fail(
      "server_unreachable",
      `PayPilot did not answer at ${new URL(url).origin}. Start it with "paypilot serve", or set PAYPILOT_URL. Asking again will not do anything twice.`,
    ),
  );
  if (response.ok || init?.method !== "POST") return response;
  const reply = await response
    .clone()
    .json()
    .catch(() => undefined);
  if (typeof reply?.error?.code !== "string") return response;
  const advice = response.status === 401 ? " The bridge takes its key from PAYPILOT_API_KEY." : "";
  fail(reply.error.code, `${reply.error.message}${advice}`);
}
