import assert from "node:assert/strict";
import type { Action } from "@/lib/shared/action";
import type { ChatReply } from "@/lib/shared/chat";
import { ask, inLanes } from "./http";
import type { Server } from "./servers";

// What the benchmarks ask of PayPilot. Each checks its answer, so that a quick failure is never a figure.

export const CONNECTIONS = 10;

/** Caps that are never reached, so that every Confirm does the work of checking them. */
export async function setPolicy({ url }: Server): Promise<void> {
  const refund = { max_per_payment: { USD: "500.00" }, max_per_24h: { USD: "1000000.00" } };
  await ask(`${url}/api/policy`, { method: "PUT", body: { version: 1, refund } });
}

/** Makes `count` sales at PayPal, parks a refund of each, and returns the actions' ids. */
export async function parkRefunds({ url }: Server, paypal: Server, count: number): Promise<string[]> {
  const ids: string[] = [];
  await inLanes(CONNECTIONS, await ask<string[]>(`${paypal.url}/sales?count=${count}`), async (payment) => {
    const body = { payment, amount: "5.00" };
    const { action } = await ask<{ action: Action }>(`${url}/api/tools/refund_payment`, { body });
    assert.equal(action.status, "pending");
    ids.push(action.action_id);
  });
  return ids;
}

export async function confirm({ url }: Server, action_id: string): Promise<void> {
  const { action } = await ask<{ action: Action }>(`${url}/api/confirm`, { body: { action_id } });
  assert.equal(action.status, "succeeded");
}

export async function chat({ url }: Server): Promise<void> {
  checkTurn(await ask<ChatReply>(`${url}/api/chat`, { body: { message: "Who hasn't paid?" } }));
}

export function checkTurn({ error, tool_calls, reply }: ChatReply): void {
  assert.equal(error, undefined);
  assert.deepEqual(
    tool_calls.map(({ status }) => status),
    ["done"],
  );
  assert.match(reply, /paid yet/);
}
