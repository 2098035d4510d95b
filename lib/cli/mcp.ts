import { parseArgs } from "node:util";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { remoteTools } from "../mcp/bridge";
import { mcpServer } from "../mcp/server";
import { environment, parseBridgeSettings } from "../server/settings";
import { hideFromLogs, log } from "../system/log";
import { untilStopped } from "./until-stopped";

export async function mcp(args: string[]): Promise<number> {
  parseArgs({ args });
  const { url, apiKey } = parseBridgeSettings(environment());
  hideFromLogs(apiKey);
  const tools = remoteTools(url, apiKey);
  const connection = serveStdio(() => mcpServer(tools), {
    onerror: (error) => log.warn("MCP failed", { error }),
  });
  log.info("Bridging MCP", { url });
  // Once the client has closed our input and all is answered, nothing is left to keep the process alive.
  await Promise.race([untilStopped(), new Promise((resolve) => process.once("beforeExit", resolve))]);
  await connection.close();
  return 0;
}
