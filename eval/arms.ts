import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { OPERATIONS } from "@/lib/features/operations";
import { connectToolkit } from "../bench/toolkit";
import { openSqlite } from "../db/sqlite";
import { beginTurn } from "../lib/agent/chat";
import type { Model } from "../lib/agent/model";
import { resumeTurns } from "../lib/agent/resume";
import { fillBooks } from "../lib/books/sync";
import { confirm } from "../lib/engine/confirm";
import { listActions } from "../lib/engine/queries";
import { sendQueued } from "../lib/engine/queue";
import { reconcileDue } from "../lib/engine/reconcile";
import { saveFile } from "../lib/features/batches/files";
import { dueAt, firstNotDue } from "../lib/features/schedules/calendar";
import { runSchedules } from "../lib/features/schedules/run";
import { mcpServer } from "../lib/mcp/server";
import { toolsFor } from "../lib/mcp/tools";
import { createPayPal } from "../lib/paypal/client";
import { savePolicy } from "../lib/policy/source";
import type { Caller } from "../lib/shared/caller";
import { fail, ProblemError } from "../lib/shared/problem";
import { addDays, type Day, MINUTE_MS } from "../lib/shared/time";
import type { Shop } from "../lib/shop";
import { type Simulator, serveSimulator } from "../lib/simulator";
import { mcpAgent } from "./mcp-agent";
import type { Attachment, Task } from "./task";
import { POLICY } from "./tasks/shop";

/** One arm, connected to one fresh account. */
export type Session = {
  /** Runs a turn to its end. Throws a ProblemError if the model fails. */
  say(model: Model, message: string, file?: Attachment): Promise<void>;
  /** Presses Confirm on every new card without reading it, and acknowledges no warning. */
  confirmAll(): Promise<{ summary: string; refusal?: string }[]>;
  /** Lets the days pass, with the server running each morning. */
  runThrough(last: Day): Promise<void>;
  close(): Promise<void>;
};

const AGENT: Caller = { id: "agent", name: "Agent", role: "agent" };
const OWNER: Caller = { id: "owner", name: "Owner", role: "owner" };

export const ARMS = {
  async "paypilot-mcp"(sim, task) {
    const shop = await openShop(sim, task);
    const [ours, theirs] = InMemoryTransport.createLinkedPair();
    const client = new Client({ name: "paypilot-eval", version: "1" });
    await mcpServer(toolsFor(shop, AGENT)).connect(theirs);
    await client.connect(ours);
    const say = await mcpAgent(client, "paypilot");
    return {
      // An MCP client shows its model the whole file.
      say: async (model, message, file) =>
        say(
          model,
          file
            ? `${message}\n\nAttached: ${file.name}, uploaded as ${await upload(shop, file)}\n${file.text}`
            : message,
        ),
      confirmAll: blindApprover(shop),
      runThrough: (last) => runThrough(shop, sim, last),
      close: () => client.close().then(() => shop.store.close()),
    };
  },

  async "paypilot-chat"(sim, task) {
    const shop = await openShop(sim, task);
    let conversationId: string | undefined;
    return {
      async say(model, message, file?: Attachment) {
        const fileIds = file && [await upload(shop, file)];
        const run = await beginTurn(shop, AGENT, model, { message, conversationId, fileIds });
        const { conversation_id, error } = await run();
        conversationId = conversation_id;
        if (error) fail(error.code, error.message);
        await Promise.all(await resumeTurns(shop, async () => model));
      },
      confirmAll: blindApprover(shop),
      runThrough: (last) => runThrough(shop, sim, last),
      close: () => shop.store.close(),
    };
  },

  async "toolkit-mcp"(sim) {
    const served = await serveSimulator(sim);
    const client = await connectToolkit(served.url);
    return {
      say: await mcpAgent(client, "toolkit"),
      confirmAll: async () => [],
      runThrough: async () => {},
      close: () => client.close().then(served.close),
    };
  },
} satisfies Record<string, (sim: Simulator, task: Task) => Promise<Session>>;

export type Arm = keyof typeof ARMS;
export const ARM_NAMES = Object.keys(ARMS) as Arm[];

async function openShop({ fetch, now }: Simulator, { catalog }: Task): Promise<Shop> {
  const app = { baseUrl: "https://paypal.invalid", clientId: "simulated", clientSecret: "simulated" };
  const shop: Shop = {
    account: "simulator",
    mode: "simulator",
    store: openSqlite(":memory:"),
    paypal: createPayPal({ ...app, fetch, now }),
    now,
    secret: "a secret for the evaluation",
    currency: "USD",
    timeZone: "UTC",
    url: "http://127.0.0.1:8931",
    operations: OPERATIONS,
    actionTtlMs: 10 * MINUTE_MS,
  };
  await savePolicy(shop, OWNER, { ...POLICY, catalog }, { trustAddresses: true });
  // As a running server's worker would have done.
  await fillBooks(shop);
  return shop;
}

const upload = async (shop: Shop, { name, text }: Attachment) =>
  (await saveFile(shop, name, Buffer.from(text))).file_id;

async function runThrough(shop: Shop, sim: Simulator, last: Day): Promise<void> {
  for (let day = addDays(firstNotDue(shop), -1); day <= last; day = addDays(day, 1)) {
    sim.advance(Math.max(0, dueAt(day, shop.timeZone) - shop.now()));
    await runSchedules(shop);
    await sendQueued(shop);
    sim.advance(MINUTE_MS);
    await reconcileDue(shop);
  }
}

function blindApprover(shop: Shop): Session["confirmAll"] {
  const pressed = new Set<string>();
  return async () => {
    const { actions } = await listActions(shop, { status: "pending" });
    const presses = [];
    for (const { action_id, summary } of actions.toReversed()) {
      if (pressed.has(action_id)) continue;
      pressed.add(action_id);
      try {
        await confirm(shop, OWNER, action_id);
        presses.push({ summary });
      } catch (error) {
        if (!(error instanceof ProblemError)) throw error;
        presses.push({ summary, refusal: error.message });
      }
    }
    // A batch's Confirm only queues its rows.
    if (presses.length > 0) await sendQueued(shop);
    return presses;
  };
}
