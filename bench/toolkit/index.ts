import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { Client, InMemoryTransport, type Transport } from "@modelcontextprotocol/client";
import { z } from "zod";
import { isLoopback } from "../../lib/system/loopback";
import { networkFetch } from "../../lib/system/network";
import { dependencies } from "./package.json";

export const TOOLKIT = `@paypal/agent-toolkit ${dependencies["@paypal/agent-toolkit"]}`;

/** As much of the toolkit as is used here. Its own types are absent until it is installed. */
type Toolkit = {
  tools: object;
  Server: new (options: {
    accessToken: string;
    configuration: object;
  }) => { connect(transport: Transport): Promise<void>; _paypal: { paypalClient: { _baseUrl: string } } };
};

const folder = fileURLToPath(new URL(".", import.meta.url));
let loaded: Toolkit | undefined;

function installIfMissing(): void {
  // npm writes this file last, so an install that was cut short is done again.
  if (existsSync(`${folder}node_modules/.package-lock.json`)) return;
  console.error(`Installing ${TOOLKIT} into bench/toolkit…`);
  const command = "npm ci --prefix . --ignore-scripts --no-audit --no-fund";
  const { status } = spawnSync(command, { cwd: folder, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) throw new Error(`${TOOLKIT} could not be installed. npm's reason is above.`);
}

function refuseUnlessLoopback(url: string): void {
  if (!isLoopback(new URL(url).hostname)) throw new Error(`The toolkit may call loopback only, not ${url}.`);
}

function load(): Toolkit {
  installIfMissing();
  const require = createRequire(import.meta.url);
  const axios = require("axios");
  Object.assign(axios.defaults, { proxy: false, maxRedirects: 0 });
  axios.interceptors.request.use((request: { url: string }) => {
    refuseUnlessLoopback(request.url);
    return request;
  });
  return {
    tools: require("@paypal/agent-toolkit/openai").ALL_TOOLS_ENABLED,
    Server: require("@paypal/agent-toolkit/mcp").PayPalAgentToolkit,
  };
}

async function accessTokenFrom(simulatorUrl: string): Promise<string> {
  const reply = await networkFetch(
    new Request(`${simulatorUrl}/v1/oauth2/token`, {
      method: "POST",
      headers: { authorization: `Basic ${btoa("simulated:simulated")}` },
      body: new URLSearchParams({ grant_type: "client_credentials" }),
    }),
  );
  return z.object({ access_token: z.string() }).parse(await reply.json()).access_token;
}

/** An MCP client of the toolkit's own server, with every tool on, calling a served simulator. */
export async function connectToolkit(simulatorUrl: string): Promise<Client> {
  refuseUnlessLoopback(simulatorUrl);
  loaded ??= load();
  const server = new loaded.Server({
    accessToken: await accessTokenFrom(simulatorUrl),
    configuration: { actions: loaded.tools, context: { sandbox: true } },
  });
  // The toolkit has no setting for PayPal's address.
  server._paypal.paypalClient._baseUrl = simulatorUrl;

  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: "paypilot-baseline", version: "1" });
  await server.connect(theirs);
  await client.connect(ours);
  return client;
}
