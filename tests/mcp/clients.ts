import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { BIN } from "../support/command";
import { scratchFolder } from "../support/store";

export const REVISIONS = { "2025-11-25": {}, "2026-07-28": { versionNegotiation: { mode: "auto" } } };

export const TRANSPORTS = {
  HTTP: (url, key) =>
    new StreamableHTTPClientTransport(new URL("/mcp", url), {
      requestInit: { headers: key ? { authorization: `Bearer ${key}` } : {} },
    }),
  stdio: (url, key = "") =>
    new StdioClientTransport({
      command: process.execPath,
      args: [BIN, "mcp"],
      env: { PAYPILOT_URL: url, PAYPILOT_API_KEY: key },
      cwd: scratchFolder(),
      stderr: "ignore",
    }),
};

/** The official SDK's client, connected. */
export async function connect(transport, revision = "2025-11-25") {
  const client = new Client({ name: "test", version: "1" }, REVISIONS[revision]);
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}
