import { z } from "zod";
import type { Money } from "../shared/money";
import type { Invoice, InvoiceStatus } from "../shared/paypal-records";
import type { Day } from "../shared/time";
import { PayPalError } from "./errors";
import { invoiceDocument } from "./invoice-document";
import { invoiceReply } from "./invoice-reply";
import {
  changedDocument,
  type InvoiceChanges,
  type InvoiceDraft,
  type Letterhead,
  letterheadReply,
  newDocument,
} from "./invoice-request";
import type { Sender } from "./sender";
import { identifier, idIn, listOf, maybe, nothing, text, wireMoney, wireTime } from "./wire";

const INVOICING = { noun: "invoice", feature: "invoicing" } as const;
const INVOICES = "/v2/invoicing/invoices";
const INVOICE = `${INVOICES}/{id}`;
const PAGE_SIZE = 100;
// PayPal's limit on a number that is searched for.
const MAX_NUMBER_LENGTH = 25;

export type InvoicePage = { invoices: Invoice[]; total?: number; hasMore: boolean };

export type InvoiceFilter = {
  /** Matches the start of a number. */
  number?: string;
  email?: string;
  reference?: string;
  /** At most five. */
  statuses?: InvoiceStatus[];
  created?: { from: number; to: number };
  paid?: { from: number; to: number };
};

export type OfflinePayment = {
  amount: Money;
  method: "CASH" | "CHECK" | "BANK_TRANSFER" | "OTHER";
  day: Day;
  note?: string;
};

function pageOf(page: number) {
  return {
    query: { page, page_size: PAGE_SIZE, total_required: true },
    reply: z
      .object({ items: listOf(invoiceReply), total_items: maybe(z.number()), total_pages: maybe(z.number()) })
      .transform(
        ({ items, total_items, total_pages }): InvoicePage => ({
          invoices: items,
          total: total_items,
          hasMore: total_pages === undefined ? items.length === PAGE_SIZE : page < total_pages,
        }),
      ),
  };
}

/** "INV-0099-A" gives "INV-0100-A". */
export function countedUp(number: string): string {
  const next = number.replace(/\d+(?=\D*$)/, (digits) =>
    String(BigInt(digits) + 1n).padStart(digits.length, "0"),
  );
  return next === number ? `${number}1` : next;
}

const templatesReply = z.object({
  templates: listOf(
    z.object({ default_template: maybe(z.boolean()), template_info: maybe(letterheadReply) }),
  ),
});

export function invoiceReads({ read }: Sender) {
  const get = (id: string) => read({ ...INVOICING, path: INVOICE, id, reply: invoiceReply });

  /** A hundred at a time, from page 1. */
  const list = (page = 1) => read({ ...INVOICING, path: INVOICES, ...pageOf(page) });

  function search(filter: InvoiceFilter, page = 1): Promise<InvoicePage> {
    const range = (times: InvoiceFilter["created"]) =>
      times && { start: wireTime(times.from), end: wireTime(times.to) };
    const body = {
      invoice_number: filter.number,
      recipient_email: filter.email,
      reference: filter.reference,
      status: filter.statuses,
      creation_date_range: range(filter.created),
      payment_date_range: range(filter.paid),
    };
    return read({
      ...INVOICING,
      method: "POST",
      path: "/v2/invoicing/search-invoices",
      body,
      ...pageOf(page),
    });
  }

  /** The invoice with exactly this number, in full. */
  async function findByNumber(number: string): Promise<Invoice | undefined> {
    for (let page = 1; ; page++) {
      const { invoices, hasMore } = await search({ number: number.slice(0, MAX_NUMBER_LENGTH) }, page);
      const match = invoices.find((invoice) => invoice.number === number);
      if (match) return get(match.id);
      if (!hasMore) return undefined;
    }
  }

  /**
   * The next in the merchant's own numbering. Asking does not reserve it. PayPal counts on from the latest
   * invoice, so it can keep offering a number that it has `refused`: then we count on ourselves.
   */
  async function nextNumber(refused: string[] = []): Promise<string> {
    const reply = z.object({ invoice_number: identifier }).transform((next) => next.invoice_number);
    let number = await read({
      ...INVOICING,
      method: "POST",
      path: "/v2/invoicing/generate-next-invoice-number",
      reply,
    });
    if (!refused.includes(number)) return number;
    const taken = new Set(refused);
    const searched = new Set<string>();
    for (; ; number = countedUp(number)) {
      // One search shows the ten numbers that differ only in their last digit.
      const start = (number.replace(/\d\D*$/, "") || number).slice(0, MAX_NUMBER_LENGTH);
      for (let page = 1; !searched.has(start); page++) {
        const { invoices, hasMore } = await search({ number: start }, page);
        for (const invoice of invoices) taken.add(invoice.number);
        if (!hasMore) searched.add(start);
      }
      if (!taken.has(number)) return number;
    }
  }

  /** From the default template, else from the latest invoice. */
  async function letterhead(): Promise<Letterhead> {
    const query = { fields: "all", page_size: PAGE_SIZE };
    const { templates } = await read({
      ...INVOICING,
      path: "/v2/invoicing/templates",
      query,
      reply: templatesReply,
    });
    const preset = templates.find((template) => template.default_template)?.template_info;
    if (Object.keys(preset?.invoicer ?? {}).length > 0) return { ...preset };
    const ids = z.object({ items: listOf(z.object({ id: identifier })) });
    const [latest] = (await read({ ...INVOICING, path: INVOICES, query: { page_size: 1 }, reply: ids }))
      .items;
    if (!latest) return { ...preset };
    const { invoicer, terms } = await read({
      ...INVOICING,
      path: INVOICE,
      id: latest.id,
      reply: letterheadReply,
    });
    return { invoicer, terms: preset?.terms ?? terms };
  }

  return { get, list, search, findByNumber, nextNumber, letterhead };
}

// Where PayPal ignores the Prefer header, a new invoice comes back as a bare link.
const createdId = z
  .object({ id: text, href: text })
  .transform(({ id, href }) => id ?? idIn(href))
  .pipe(identifier);

/** PayPal ignores request ids on every one of these. Only an invoice's number and status guard it. */
export function invoiceWrites({ read, write }: Sender) {
  const post = (id: string, action: string, body: object) =>
    write({ ...INVOICING, path: `${INVOICE}/${action}`, id, body, reply: nothing });
  const toCustomer = { send_to_recipient: true, send_to_invoicer: false };

  return {
    /** Makes a draft and returns its id. */
    createInvoice: (draft: InvoiceDraft): Promise<string> =>
      write({ ...INVOICING, path: INVOICES, body: newDocument(draft), reply: createdId }),

    /** With `notify`, PayPal emails the customer about the change. */
    async updateInvoice(id: string, changes: InvoiceChanges, { notify }: { notify: boolean }): Promise<void> {
      const before = await read({ ...INVOICING, path: INVOICE, id, reply: invoiceDocument }).catch(
        (error: unknown) => {
          throw error instanceof PayPalError ? error.withEffect("not_sent") : error;
        },
      );
      const query = { ...toCustomer, send_to_recipient: notify };
      const body = changedDocument(before, changes);
      return write({ ...INVOICING, method: "PUT", path: INVOICE, id, query, body, reply: nothing });
    },

    deleteInvoice: (id: string) =>
      write({ ...INVOICING, method: "DELETE", path: INVOICE, id, reply: nothing }),
    sendInvoice: (id: string) => post(id, "send", toCustomer),
    /** Makes it payable and emails nobody. Left out, the copies would default to all that it names. */
    shareInvoice: (id: string) =>
      post(id, "send", { send_to_recipient: false, send_to_invoicer: false, additional_recipients: [] }),
    remindInvoice: (id: string, note?: string) => post(id, "remind", { ...toCustomer, note }),
    cancelInvoice: (id: string, note?: string) => post(id, "cancel", { ...toCustomer, note }),

    /** Bookkeeping only, and recorded twice if it is sent twice. Returns the record's id. */
    recordInvoicePayment: (id: string, { amount, method, day, note }: OfflinePayment): Promise<string> =>
      write({
        ...INVOICING,
        path: `${INVOICE}/payments`,
        id,
        body: { method, payment_date: day, amount: wireMoney(amount), note },
        reply: z.object({ payment_id: identifier }).transform((record) => record.payment_id),
      }),

    deleteInvoicePayment: (id: string, paymentId: string) =>
      write({
        ...INVOICING,
        method: "DELETE",
        path: `${INVOICE}/payments/${encodeURIComponent(paymentId)}`,
        id,
        reply: nothing,
      }),
  };
}
