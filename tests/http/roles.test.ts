import { expect, test } from "vitest";
import { ROUTES } from "@/lib/http/routes";
import { ROLES } from "@/lib/shared/caller";
import { TOOLS } from "@/lib/tools/registry";
import { parkRefund, testServer } from "../support/server";

/** The lowest role that may call each route. Written out, so that opening a route takes two edits. */
const LOWEST_ROLE = {
  "GET /api/checkout/cancel": "anyone",
  "GET /api/checkout/return": "anyone",
  "GET /api/checkout/subscribed": "anyone",
  "POST /api/demo/shop": "anyone",
  "GET /api/health": "anyone",
  "POST /api/session": "anyone",
  "DELETE /api/session": "anyone",
  "POST /api/webhooks/paypal": "anyone",
  "GET /simulator/{page*}": "anyone",
  "POST /simulator/{page*}": "anyone",
  "GET /api/actions": "viewer",
  "GET /api/actions/{id}": "viewer",
  "GET /api/actions/{id}/rows": "viewer",
  "GET /api/actions/{id}/rows.csv": "viewer",
  "POST /api/actions/{id}/leave-out": "agent",
  "POST /api/actions/{id}/retry": "agent",
  "GET /api/attention": "viewer",
  "POST /api/actions/{id}/dismiss": "approver",
  "GET /api/audit": "viewer",
  "GET /api/audit/export": "viewer",
  "GET /api/audit/verify": "viewer",
  "GET /api/books": "viewer",
  "GET /api/conversations": "viewer",
  "GET /api/conversations/{id}": "viewer",
  "GET /api/customers": "viewer",
  "GET /api/customers/history": "viewer",
  "GET /api/customers/statement": "viewer",
  "GET /api/letterhead": "viewer",
  "GET /api/demo/tour": "viewer",
  "GET /api/disputes": "viewer",
  "GET /api/events": "viewer",
  "GET /api/invoices": "viewer",
  "GET /api/invoices/{id}": "viewer",
  "GET /api/month-end": "viewer",
  "GET /api/month-end.csv": "viewer",
  "GET /api/month-end/bank": "viewer",
  "GET /api/report": "viewer",
  "GET /api/report.csv": "viewer",
  "GET /api/openapi.json": "viewer",
  "GET /api/overview": "viewer",
  "GET /api/payments": "viewer",
  "GET /api/payments/{id}": "viewer",
  "GET /api/payments/{id}/items": "viewer",
  "GET /api/policy": "viewer",
  "POST /api/policy/preview": "viewer",
  "GET /api/links": "viewer",
  "GET /api/suggestions": "viewer",
  "GET /api/schedules": "viewer",
  "GET /api/schedules/{id}": "viewer",
  "GET /api/session": "viewer",
  "POST /api/session/code": "viewer",
  "GET /api/tools": "viewer",
  "POST /api/tools/{name}": "viewer",
  "POST /mcp": "viewer",
  "GET /api/batch-template.csv": "viewer",
  "GET /api/actions/{id}/unknown-vendors": "viewer",
  "GET /api/demo/sheet": "viewer",
  "POST /api/files": "agent",
  "GET /api/files/{id}": "agent",
  "POST /api/evidence": "agent",
  "GET /api/evidence/{id}": "viewer",
  "POST /api/ask-again": "agent",
  "POST /api/cancel": "agent",
  "POST /api/chat": "viewer",
  "DELETE /api/conversations/{id}": "viewer",
  "POST /api/conversations/{id}/stop": "viewer",
  "POST /api/actions/{id}/take-back": "approver",
  "POST /api/confirm": "agent",
  "POST /api/resolve": "approver",
  "POST /api/demo/jump": "owner",
  "POST /api/demo/lose-reply": "owner",
  "GET /api/keys": "owner",
  "POST /api/keys": "owner",
  "POST /api/invitations": "owner",
  "POST /api/keys/{name}/invitation": "owner",
  "DELETE /api/keys/{name}": "owner",
  "PUT /api/policy": "owner",
  "GET /api/restore": "owner",
  "POST /api/restore/resume": "owner",
};

const READING_TOOLS = [
  "account_summary",
  "attention_list",
  "customer_list",
  "dispute_list",
  "invoice_list",
  "invoice_status",
  "payment_search",
  "payment_status",
  "report",
  "schedule_list",
];

async function serverWithEveryRole() {
  const server = await testServer();
  const keys = {};
  for (const role of ROLES) keys[role] = await server.addKey(`The ${role}`, role);
  return { ...server, keys };
}

test("the table names every route", () => {
  expect(Object.keys(LOWEST_ROLE).sort()).toEqual(
    ROUTES.map(({ method, path }) => `${method} ${path}`).sort(),
  );
});

test("every route answers every role as the table says", async () => {
  const { url, keys } = await serverWithEveryRole();
  const callers = { nobody: undefined, impostor: "not-a-key", ...keys };
  const expected = [];
  const seen = [];
  for (const [route, lowest] of Object.entries(LOWEST_ROLE)) {
    const [method, path] = route.split(" ");
    for (const [who, key] of Object.entries(callers)) {
      const response = await fetch(url + path.replace(/\{.*?\}/g, "x"), {
        method,
        headers: key ? { "x-api-key": key } : {},
        // Whoever is let in gets an error for this body, and whoever is not must never get that far.
        body: method === "GET" ? undefined : "{",
      });
      await response.body?.cancel();
      const refusal = !ROLES.includes(who) ? 401 : ROLES.indexOf(who) < ROLES.indexOf(lowest) && 403;
      expected.push(`${route} as ${who}: ${(lowest !== "anyone" && refusal) || "let in"}`);
      seen.push(
        `${route} as ${who}: ${[401, 403, 500].includes(response.status) ? response.status : "let in"}`,
      );
    }
  }
  expect(seen).toEqual(expected);
});

test("a viewer can call only the tools that read", async () => {
  const { api, keys } = await serverWithEveryRole();
  const allowed = [];
  for (const { name } of TOOLS) {
    const { status } = await api(`/api/tools/${name}`, { key: keys.viewer, body: {} });
    if (status !== 403) allowed.push(name);
  }
  expect(allowed.sort()).toEqual(READING_TOOLS);
});

test("an agent cancels its own action and no other; an approver cancels any", async () => {
  const { api, keys, addKey } = await serverWithEveryRole();
  const cancel = (key, { action_id }) => api("/api/cancel", { key, body: { action_id, reason: "Not now" } });
  const first = await parkRefund(api, keys.agent, "1.00");
  const second = await parkRefund(api, keys.agent, "2.00");

  expect((await cancel(await addKey("Another", "agent"), first)).status).toBe(403);
  expect((await cancel(keys.agent, first)).body.action.status).toBe("cancelled");
  expect((await cancel(keys.approver, second)).body.action).toMatchObject({
    requested_by: "The agent",
    decided_by: "The approver",
    reason: "Not now",
  });
});
