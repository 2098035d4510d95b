import type { DisputeRow, InvoiceRow, PaymentRow } from "../../books/types";
import { formatMoney } from "../../shared/money";
import { formatDay } from "../../shared/time";
import type { Choice, Memory } from "./memory";
import { plain, tell } from "./replies";
import { type Answer, type Args, type Call, given, type Steps } from "./transcript";

/** What a call cannot go without: any one of these arguments, or else this question. The answer fills the first. */
const NEEDS: Record<string, [anyOf: string, question: string][]> = {
  invoice_create: [
    ["customer", "Who is the invoice for?"],
    ["amount items", "How much is the invoice for?"],
  ],
  refund_payment: [
    ["customer payment invoice among", "Whose payment should I refund? A name or an order number will do."],
  ],
  payout_send: [
    ["vendor", "Which vendor should I pay?"],
    ["amount", "How much should I pay?"],
  ],
  checkout_link_create: [["amount items", "How much is the link for?"]],
  payment_charge: [
    ["customer", "Whose saved payment method should I use?"],
    ["amount items", "For how much?"],
  ],
  subscription_create: [
    ["customer", "Who is the subscription for?"],
    ["amount", "How much is each payment?"],
    ["interval", "How often: weekly, monthly or yearly?"],
  ],
  tracking_add: [
    ["customer payment", "Which payment is the parcel for? A name or an order number will do."],
    ["number", "What is the tracking number?"],
    ["carrier", "Which carrier has it?"],
  ],
};

type Row = Partial<InvoiceRow & Omit<PaymentRow, "status"> & Omit<DisputeRow, "status">> & { id: string };

type Listing = Record<"invoices" | "payments" | "disputes", Row[]> & { count: number };

/** How to find the record that a call is about when the merchant gave a person, or nothing, in its place. */
type Search = { fills: string; noun: string; list: Call; fits?(row: Row): boolean };

const invoices = (status: string, noun: string): Search => ({
  fills: "invoice",
  noun,
  list: { tool: "invoice_list", args: { status } },
  fits: (row) => !/^(paid|cancelled|refunded|partially_refunded)$/.test(row.status ?? ""),
});

const records = (kind: string, noun: string, live: RegExp): Search => ({
  fills: kind,
  noun,
  list: { tool: "payment_search", args: { kind } },
  fits: (row) => live.test(row.status ?? ""),
});

const SEARCHES: Record<string, Search> = {
  invoice_send: invoices("draft", "draft"),
  invoice_remind: invoices("unpaid", "unpaid invoice"),
  invoice_mark_paid: invoices("unpaid", "unpaid invoice"),
  invoice_update: invoices("all", "open invoice"),
  invoice_cancel: invoices("all", "open invoice"),
  hold_capture: records("hold", "open hold", /^(open|partially_captured)$/),
  hold_void: records("hold", "open hold", /^(open|partially_captured)$/),
  subscription_cancel: records("subscription", "active subscription", /^(active|suspended)$/),
  dispute_respond: { fills: "dispute", noun: "open dispute", list: { tool: "dispute_list", args: {} } },
  refund_payment: { fills: "payment", noun: "payment", list: { tool: "payment_search", args: {} } },
};

/** Makes a call, first asking for or looking up what it lacks, and says how it went. */
export function* carryOut({ tool, args: said }: Call, memory: Memory): Steps {
  const asked = { tool, args: given(said) };
  const [anyOf = "", question] =
    NEEDS[tool]?.find(([names]) => !names.split(" ").some((name) => name in asked.args)) ?? [];
  if (question) {
    memory.question = { call: asked, wants: anyOf.split(" ")[0] ?? "" };
    return question;
  }

  const call = yield* pinDown(asked, memory);
  if (typeof call === "string") return call;
  if (call.args.response === "message" && !call.args.message) {
    memory.question = { call, wants: "message" };
    return "What should I tell the buyer?";
  }
  const answer = yield call;
  return askAbout(call, answer, memory) ?? tell(call, answer);
}

/**
 * The call with its record named, or else what to tell the merchant. `customer`, `overdue` and `among`
 * say where to look for it.
 */
function* pinDown(call: Call, memory: Memory): Steps<Call | string> {
  const { tool } = call;
  const search = SEARCHES[tool];
  const { customer, overdue, among, ...args } = call.args;
  if (!search || (tool === "refund_payment" && !among) || (overdue && !customer)) return call;
  const { fills, noun, list, fits = () => true } = search;
  const about = (found: Args) => ({ tool, args: { ...found, ...args } });
  if (args.invoice && tool === "invoice_update") return call;
  if (args[fills] || args.invoice) return about({});

  if (!customer && fills === "invoice") {
    const last = memory.last?.tool ?? "";

    if (last !== "invoice_list" && last.startsWith("invoice_") && memory.invoice)
      return about({ invoice: memory.invoice });
    if (tool === "invoice_remind") return about({ overdue: true });
  }

  const filter = given({
    ...list.args,
    ...(among as Args),
    ...(overdue ? { status: "overdue" } : {}),
    customer,
  });
  const answer = yield { tool: list.tool, args: filter };
  if (answer.error) return askAbout(call, answer, memory) ?? tell(list, answer);
  const { invoices, payments, disputes, count } = answer.result as Partial<Listing>;
  const rows = invoices ?? payments ?? disputes ?? [];
  const choices = rows.filter(fits).map(choiceOf);
  const seenAll = rows.length === count;

  const [first] = choices;
  const whose = customer ? ` for ${plain(customer)}` : "";
  if (!first)
    return seenAll
      ? `I found no ${overdue ? "overdue invoice" : noun}${whose}${among ? " like that" : ""}.`
      : `Which ${noun}? Ask again with its number.`;
  if (seenAll && choices.length === 1) return about({ [fills]: first.value });
  if (seenAll && tool === "invoice_remind" && customer)
    return about({ invoices: choices.map(({ value }) => value) });
  memory.question = { call: { tool, args }, wants: fills, choices };
  return `Which ${noun} do you mean?\n\n${numbered(choices)}${seenAll ? "" : "\n\nFor an older one, give its number."}`;
}

function choiceOf({ id, number, customer, name, total, due, amount, date, due_date }: Row): Choice {
  const money = total ?? due ?? amount;
  const parts = [
    number,
    customer ?? name,
    money && formatMoney(money),
    due_date ? `due ${formatDay(due_date)}` : date && formatDay(date),
  ];
  return { label: parts.filter(Boolean).join(", "), value: number ?? id };
}

function numbered(choices: Choice[]): string {
  return choices.map(({ label }, at) => `${at + 1}. ${plain(label)}`).join("\n");
}

/** Notes what would mend an error, and returns a question where the error's own words would not do. */
function askAbout(call: Call, { error }: Answer, memory: Memory): string | undefined {
  const wants = ["customer", "vendor", "subscription", "dispute"].find((name) => name in call.args);
  if (!error) return undefined;
  if (/^(invalid_amount|amount_exceeded)$/.test(error.code)) memory.question = { call, wants: "amount" };
  if (error.message.includes("is not in the catalog")) {
    memory.question = { call, wants: "amount" };
    return "That is not in the [catalog](/policy). How much is it in all?";
  }
  if (error.message.includes("is itemised"))
    return 'That invoice lists its items, so say how they should read, such as "make it 10 mugs at $35".';
  if (!wants) return undefined;
  const typed = plain(call.args[wants]);

  const people = [
    ...error.message.matchAll(/(?:[:,;] |\band )([^:,;<(]+) [<(]([^\s<>()]+@[^\s<>(),]+)[>)]/g),
  ];
  if (error.code === "ambiguous" && people.length > 1) {
    const choices = people.map(([, name, email = ""]) => ({ label: `${name} (${email})`, value: email }));
    memory.question = { call, wants, choices };
    return `More than one fits "${typed}". Which do you mean?\n\n${numbered(choices)}`;
  }
  if (/^(not_found|email_needed)$/.test(error.code) && /^(invoice|subscription)_create$/.test(call.tool)) {
    memory.question = { call, wants: "email" };
    return `I have no email address for ${typed}. What is it? Any will do here, such as name@example.com.`;
  }
  if (error.code === "no_saved_method")
    return `${typed} has no saved payment method. You can send an invoice instead, or ask for "a payment link for $20 that saves their card".`;
  if (error.code === "not_found" && !call.tool.match(/_(list|search)$/)) memory.question = { call, wants };
  return undefined;
}
