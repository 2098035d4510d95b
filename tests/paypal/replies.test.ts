import { describe, expect, test } from "vitest";
import { DAY_MS, HOUR_MS, iso } from "@/lib/shared/time";
import { CAPTURE, failureOf, NOW, reply, stubbedPayPal, usd } from "./stub";

// Replies in shapes that PayPal is reported to give, whatever its schemas say.

const wire = (value: string, currency_code = "USD") => ({ currency_code, value });
const invoice = (id: string, number: string, more = {}) => ({
  id,
  status: "SENT",
  detail: { currency_code: "USD", invoice_number: number },
  amount: wire("100.00"),
  ...more,
});

describe("invoices", () => {
  test("a new invoice's id is read from a bare link", async () => {
    const { paypal } = stubbedPayPal(() =>
      reply(201, { rel: "self", href: "http://paypal.test/v2/invoicing/invoices/INV2-AB" }),
    );
    const draft = {
      number: "1",
      invoiceDate: "2026-03-10",
      currency: "USD",
      customer: { email: "a@b.example" },
      items: [],
    };
    expect(await paypal.write.createInvoice(draft)).toBe("INV2-AB");
  });

  test("a number is matched whole, though PayPal's search matches its start", async () => {
    const items = [invoice("INV2-LONG", "1042"), invoice("INV2-EXACT", "104")];
    const { paypal } = stubbedPayPal(({ method, url }) =>
      reply(200, method === "POST" ? { items } : items.find(({ id }) => url.endsWith(id))),
    );
    expect((await paypal.invoices.findByNumber("104")).id).toBe("INV2-EXACT");
    expect(await paypal.invoices.findByNumber("10")).toBeUndefined();
  });

  test("what is paid is worked out where a search leaves the payments out", async () => {
    const items = [invoice("INV2-1", "1", { status: "PARTIALLY_PAID", due_amount: wire("60.00") })];
    const { invoices } = await stubbedPayPal(() => reply(200, { items })).paypal.invoices.search({});
    expect(invoices).toMatchObject([{ total: usd(10_000), paid: usd(4000), due: usd(6000) }]);
  });

  test("an update sends back what it does not change, addresses and attachments too", async () => {
    const kept = {
      invoicer: { business_name: "Kiln & Co", logo_url: "https://kiln.example/logo.png" },
      primary_recipients: [
        { billing_info: { email_address: "a@b.example", address: { country_code: "DE" } } },
      ],
    };
    const detail = { currency_code: "USD", attachments: [{ id: "F1" }], note: "Old" };
    const before = invoice("INV2-1", "1", {
      ...kept,
      detail: { ...detail, metadata: { create_time: iso(NOW) } },
    });
    const { paypal, calls } = stubbedPayPal(() => reply(200, before));
    await paypal.write.updateInvoice("INV2-1", { note: "New" }, { notify: false });
    const sent = await calls[1].json();
    expect(sent).toMatchObject(kept);
    expect(sent.detail).toEqual({ ...detail, note: "New" });
    expect(new URL(calls[1].url).searchParams.get("send_to_recipient")).toBe("false");
  });

  test("without a default template, business details come from the latest invoice", async () => {
    const latest = invoice("INV2-1", "1", { invoicer: { business_name: "Kiln & Co" } });
    const { paypal } = stubbedPayPal(({ url }) =>
      reply(200, url.endsWith("INV2-1") ? latest : { items: [latest], templates: [] }),
    );
    expect(await paypal.invoices.letterhead()).toEqual({ invoicer: latest.invoicer });
  });
});

describe("amounts and statuses", () => {
  const captureOf = (more) =>
    stubbedPayPal(() => reply(200, { ...CAPTURE, ...more })).paypal.payments.getCapture("CAP1");

  test.each([
    [wire("0.10"), 10],
    [wire("1250"), 125_000],
    [wire("8000", "JPY"), 8000],
    [wire("8000.00", "JPY"), 8000],
  ])("%j is %i minor units", async (amount, minor) => {
    expect((await captureOf({ amount })).amount).toEqual({ minor, currency: amount.currency_code });
  });

  test.each(["1,250.00", "", "1.005", "1e3"])("an amount of %j makes the reply unreadable", async (value) => {
    expect((await failureOf(captureOf({ amount: wire(value) }))).message).toContain("could not be read");
  });

  test("a status that PayPal adds later is never taken for a known one", async () => {
    expect((await captureOf({ status: "COMPLETED_SORT_OF" })).status).toBe("UNRECOGNISED");
  });
});

describe("transaction search", () => {
  /** Keeps PayPal's limits: 31 days, both ends included, `most` rows, and nothing after `reported`. */
  function ledger(times: number[], { most = 10_000, reported = NOW - 2 * HOUR_MS } = {}) {
    return stubbedPayPal(({ url }) => {
      const query = Object.fromEntries(new URL(url).searchParams);
      const [from, to] = [Date.parse(query.start_date), Date.parse(query.end_date)];
      if (to - from > 31 * DAY_MS || from > reported) return reply(400, { name: "INVALID_REQUEST" });
      const rows = times.filter((at) => at >= from && at <= Math.min(to, reported));
      if (rows.length > most) return reply(400, { name: "RESULTSET_TOO_LARGE" });
      const [size, page] = [Number(query.page_size), Number(query.page ?? 1)];
      const details = rows.slice((page - 1) * size, page * size).map((at) => ({
        transaction_info: {
          transaction_id: `T${at}`,
          transaction_event_code: "T0006",
          transaction_initiation_date: iso(at).replace(".000Z", "+0000"),
          transaction_amount: wire("1.00"),
        },
      }));
      const found = details.length > 0 && { transaction_details: details };
      return reply(200, {
        ...found,
        total_pages: Math.ceil(rows.length / size),
        last_refreshed_datetime: iso(reported),
      });
    }).paypal;
  }

  async function search(paypal, query) {
    const pages = [];
    for await (const page of paypal.reporting.transactions(query)) pages.push(page);
    return { pages, times: pages.flatMap(({ rows }) => rows.map(({ at }) => at)).sort((a, b) => a - b) };
  }

  const from = NOW - 100 * DAY_MS;
  const hourly = Array.from({ length: 92 * 24 }, (_, hour) => from + hour * HOUR_MS);

  test.each([
    [false, 10_000],
    [true, 10_000],
    [true, 200],
  ])("a quarter gives each row once (newest first: %s, at most %i a search)", async (newestFirst, most) => {
    const to = from + 92 * DAY_MS;
    const { times } = await search(ledger([from - 1000, ...hourly, to], { most }), { from, to, newestFirst });
    expect(times).toEqual(hourly);
  });

  test("a range that PayPal has yet to report says how far it has", async () => {
    const { pages } = await search(ledger([]), { from: NOW - HOUR_MS, to: NOW });
    expect(pages).toMatchObject([{ rows: [], reportedUntil: NOW - 2 * HOUR_MS }]);
  });
});
