import { Agent, type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";

/** The owner's key. It opens only the throwaway servers that a benchmark starts. */
export const OWNER_KEY = "benchmark-owner-key-0000000000000000";

// Node's own client, since `fetch` would take several times the CPU from the server that is measured.
const agent = new Agent({ keepAlive: true, timeout: 4000 });

export type Asking = { body?: unknown; method?: string; headers?: Record<string, string> };

/** Resolves once the headers have come. A failure's status is an error. */
export async function open(url: string, { body, method, headers }: Asking = {}): Promise<IncomingMessage> {
  const options = {
    agent,
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers: { authorization: `Bearer ${OWNER_KEY}`, "content-type": "application/json", ...headers },
  };
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, options, resolve).on("error", reject).end(JSON.stringify(body));
  });
  if ((reply.statusCode ?? 0) < 300) return reply;
  throw new Error(`${url} answered ${reply.statusCode}: ${await text(reply)}`);
}

export async function ask<Reply>(url: string, asking?: Asking): Promise<Reply> {
  return JSON.parse(await text(await open(url, asking)));
}

/** Does `each` to every item, `connections` at a time. */
export async function inLanes<Item>(
  connections: number,
  items: Iterable<Item>,
  each: (item: Item) => Promise<unknown>,
): Promise<void> {
  const queue = [...items].values();
  const lane = async () => {
    for (const item of queue) await each(item);
  };
  await Promise.all(Array.from({ length: connections }, lane));
}
