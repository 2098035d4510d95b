import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { requestOf } from "@/lib/notices/webhook";
import { savePolicy } from "@/lib/policy/source";
import { testServer } from "../support/server";
import { OWNER } from "../support/shop";

const PAYPILOT_WEBHOOK_SECRET = "shared-with-the-approval-service";

test("the manual's recipe pays a passed bill once, and cancels any other", async () => {
  const { url, api, shop, sim, runtime, addKey, advance } = await testServer();
  const vendors = [{ name: "Northwind Paper", email: "billing@northwind.example" }];
  const policy = { version: 1, vendors, approvals: { forbid_self_approval: true } };
  await savePolicy(shop, OWNER, policy, { trustAddresses: true });
  const [asks, approves] = [
    await addKey("Purchasing", "agent"),
    await addKey("Approval service", "approver"),
  ];
  const cwd = "docs/examples";
  function run(args, env) {
    const child = spawn(process.execPath, args, {
      cwd,
      env: { PAYPILOT_URL: url, ...env },
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => void child.kill());
    return child;
  }
  const propose = (amount, deal) =>
    text(run(["propose.mjs", "Northwind Paper", amount, deal], { KEY: asks }).stdout);

  // Each needs the other's port, and neither has one before it starts.
  const service = run(["approve.mjs"], { KEY: approves, PORT: "0", PAYPILOT_WEBHOOK_SECRET });
  const [port] = /\d+/.exec((await once(service.stdout, "data"))[0]);
  const webhook = { url: `http://127.0.0.1:${port}`, format: "json", secret: PAYPILOT_WEBHOOK_SECRET };

  const parked = await api("/api/tools/payout_send", {
    key: asks,
    body: { vendor: "Northwind Paper", amount: "2500.00", deal: "PO-1042" },
  });
  const { action } = parked.body;
  const forged = {
    event: "action.pending",
    action: { ...action, amount: { value: "250.00", currency: "USD" } },
  };
  for (const message of [
    requestOf({ ...webhook, secret: "another secret" }, forged, Date.now()),
    requestOf(webhook, forged, Date.now() - 600_000),
    { ...requestOf(webhook, { action }, Date.now()), body: JSON.stringify(forged) },
  ]) {
    expect((await fetch(webhook.url, message)).status).toBe(401);
  }
  expect((await api("/api/confirm", { key: asks, body: { action_id: action.action_id } })).status).toBe(403);

  const statuses = async () =>
    (await api("/api/actions", { key: asks })).body.actions.map(({ status }) => status);
  const soon = { timeout: 30_000 };
  runtime.settings.webhook = webhook;
  await expect.poll(statuses, soon).toEqual(["cancelled"]);
  expect(await propose("40.00", "PO-7")).toBe("cancelled: Accounting has passed no such bill.\n");

  const paying = propose("250.00", "PO-1042");
  await expect.poll(statuses, soon).toContain("submitted");
  advance(15_000);
  expect(await paying).toBe("succeeded: Paid $250.00 to Northwind Paper.\n");
  expect(await propose("250.00", "PO-1042")).toMatch(/^succeeded/);

  expect(sim.movements()).toMatchObject([{ kind: "payout", value: "250.00", email: vendors[0].email }]);
  expect((await api("/api/actions?status=succeeded", { key: asks })).body.actions).toMatchObject([
    { requested_by: "Purchasing", decided_by: "Approval service" },
  ]);
});
