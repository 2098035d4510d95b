import { listActions, listRows } from "@/lib/engine/queries";

/** What PayPilot shows of its requests, each with its rows. */
export async function readRequests(shop, status?) {
  const requests = [];
  for (const action of (await listActions(shop, { status, limit: 10_000 })).actions) {
    const rows = action.batch ? (await listRows(shop, action.action_id)).rows : [action];
    requests.push({ ...action, rows });
  }
  return requests;
}
