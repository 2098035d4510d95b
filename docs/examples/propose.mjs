import { setTimeout as sleep } from "node:timers/promises";

const { PAYPILOT_URL, KEY } = process.env;
const [vendor, amount, deal] = process.argv.slice(2);
const headers = { authorization: `Bearer ${KEY}`, "content-type": "application/json" };

async function call(path, body) {
  const method = body ? "POST" : "GET";
  const reply = await fetch(PAYPILOT_URL + path, { method, headers, body: JSON.stringify(body) });
  const { action, error } = await reply.json();
  if (!action) throw new Error(`${error.code}: ${error.message}`);
  return action;
}

// A deal is paid once, so it is safe to run this again after a crash.
let action = await call("/api/tools/payout_send", { vendor, amount, deal });
while (["pending", "executing", "unknown", "submitted"].includes(action.status)) {
  await sleep(1000);
  action = await call(`/api/actions/${action.action_id}`);
}
console.log(`${action.status}: ${action.outcome ?? action.reason ?? action.summary}`);
process.exitCode = action.status === "succeeded" ? 0 : 1;
