import { expect, test } from "vitest";
import { askAgain } from "@/lib/engine/ask-again";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time";
import { OWNER } from "../support/shop";
import { invoicingShop } from "./invoicing";

async function drafted() {
  const kit = await invoicingShop();
  await kit.call("invoice_create", { customer: "Acme", amount: "400", cc: ["cfo@acme.example"] });
  const [invoice] = kit.invoices();
  const send = (more) => kit.call("invoice_send", { invoice: invoice.number, ...more });
  return { ...kit, invoice, send, share: () => send({ share: true }) };
}

test("sharing waits, makes it payable, emails nobody, and leaves it free to be emailed", async () => {
  const { sim, share, send, confirm, invoice, emails } = await drafted();
  const asked = await share();
  expect([asked.status, invoice.status]).toEqual(["pending", "DRAFT"]);
  const { result } = await confirm(asked);
  expect(result).toMatchObject({ status: "unpaid", pay_url: expect.stringContaining(invoice.id) });
  expect(sim.requests.find(({ call }) => call === "invoice.send").body).toEqual({
    send_to_recipient: false,
    send_to_invoicer: false,
    additional_recipients: [],
  });
  expect(await share()).toMatchObject({ status: "done", result: { pay_url: result.pay_url } });
  expect(emails()).toEqual([]);

  await confirm(await send());
  expect(emails()).toEqual(["invoice to ap@acme.example"]);
});

test("a card that would email is no answer to a request for the link", async () => {
  const { share, send, confirm, emails } = await drafted();
  const emailing = await send();
  const sharing = await share();
  expect(sharing.action.summary).toContain("Get a link");
  await confirm(sharing, ["possible_duplicate"]);
  await expect(confirm(emailing)).rejects.toMatchObject({ code: "stale" });
  expect(emails()).toEqual([]);
});

test("a card that is drawn again, after an edit or once expired, still emails nobody", async () => {
  const { shop, call, share, confirm, work, invoice, emails } = await drafted();
  await share();
  await call("invoice_update", { invoice: invoice.id, amount: "450" });
  const redrawn = await share();
  expect(redrawn).toMatchObject({ repeated: true, action: { summary: expect.stringMatching(/link.*450/) } });
  await work(3 * DAY_MS);
  await confirm(await askAgain(shop, OWNER, redrawn.action.action_id));
  expect([invoice.status, emails()]).toEqual(["UNPAID", []]);
});

test.each(["lose_reply", "disconnect"])("after %s it ends with the link", async (kind) => {
  const { sim, share, confirm, work, reload, emails } = await drafted();
  const asked = await share();
  sim.faults.add({ on: "invoice.send", kind });
  await confirm(asked);
  await work(5 * MINUTE_MS);
  expect(await reload(asked)).toMatchObject({ status: "succeeded", result: { pay_url: expect.any(String) } });
  expect(emails()).toEqual([]);
});

test("one that PayPal would email later, or that is cancelled, is not shared", async () => {
  const { sim, call, share, invoice, existing } = await drafted();
  invoice.document.detail.invoice_date = "2026-07-01";
  expect((await share()).error.code).toBe("invalid_date");
  const { id } = existing();
  sim.given.invoiceCancelled(id);
  expect((await call("invoice_send", { invoice: id, share: true })).error.code).toBe("wrong_status");
});
