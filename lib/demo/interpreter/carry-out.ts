import type { InvoiceList } from "../../books/types";
import { formatMoney } from "../../shared/money";
import type { Choice, Memory } from "./memory";
import { plain, tell } from "./replies";
import { type Answer, type Call, given, type Steps } from "./transcript";
import { WORDINGS } from "./wordings";

/** Makes a call, first asking for or looking up what it lacks, and says how it went. */
export function* carryOut({ tool, args }: Call, memory: Memory): Steps {
  const asked = { tool, args: given(args) };
  for (const [anyOf, question] of Object.entries(WORDINGS.find((each) => each.tool === tool)?.asks ?? {})) {
    const names = anyOf.split(" ");
    if (names.some((name) => name in asked.args)) continue;
    memory.question = { call: asked, wants: names[0] ?? "" };
    return question;
  }
  const call = tool === "batch_create" ? withFile(asked, memory) : yield* withInvoice(asked, memory);
  if (typeof call === "string") return call;
  const answer = yield call;
  return askAbout(call, answer, memory) ?? tell(call, answer);
}

function withFile({ tool, args }: Call, { files: [file, another] }: Memory): Call | string {
  if (another) return "I take one list at a time. Attach the one that you mean, and say that again.";
  if (file) return { tool, args: { ...args, file } };
  return "Attach a spreadsheet or paste a table, and say that again. The [Batches page](/batches) has sample sheets.";
}

/** The tools that take an invoice's number, and the invoices that "Acme's invoice" can mean for each. */
const AMONG: Record<string, string> = {
  invoice_send: "draft",
  invoice_remind: "unpaid",
  invoice_mark_paid: "unpaid",
  invoice_update: "all",
  invoice_cancel: "all",
};

/** The call with a number in place of its customer, or else what to tell the merchant. */
function* withInvoice(call: Call, memory: Memory): Steps<Call | string> {
  const { tool } = call;
  const { customer, ...args } = call.args;
  const status = AMONG[tool];
  if (!status || !customer || args.invoice) return call;

  const search = { tool: "invoice_list", args: { status, customer } };
  const answer = yield search;
  if (answer.error) return askAbout(call, answer, memory) ?? tell(search, answer);
  const { invoices, count } = answer.result as InvoiceList;
  const seenAll = invoices.length === count;
  const choices = invoices
    .filter((row) => !/^(paid|cancelled|refunded)$/.test(row.status))
    .map(({ number, customer, total, due }) => ({
      label: `${number}, ${customer}, ${formatMoney(total ?? due)}`,
      value: number,
    }));
  const [first, second] = choices;
  if (seenAll && !first)
    return `I found no ${status === "all" ? "open" : status} invoice for ${plain(customer)}.`;
  if (seenAll && first && !second) return { tool, args: { invoice: first.value, ...args } };
  memory.question = { call: { tool, args }, wants: "invoice", choices };
  return `Which invoice do you mean?\n\n${numbered(choices)}${seenAll ? "" : "\n\nFor an older one, give its number."}`;
}

function numbered(choices: Choice[]): string {
  return choices.map(({ label }, at) => `${at + 1}. ${plain(label)}`).join("\n");
}

/** Notes what would mend an error, and returns a question where the error's own words would not do. */
function askAbout(call: Call, { error }: Answer, memory: Memory): string | undefined {
  const wants = ["customer", "vendor", "hold", "subscription", "dispute"].find(
    (name) => typeof call.args[name] === "string",
  );
  if (!error) return undefined;
  if (/^(invalid_amount|amount_exceeded)$/.test(error.code)) memory.question = { call, wants: "amount" };
  if (error.message.includes("is not in the catalog")) {
    memory.question = { call, wants: "amount" };
    return "That is not in the [catalog](/policy). How much is it in all?";
  }
  if (/unit_price" is missing/.test(error.message))
    return 'An invoice needs a price for each item. Say, for example, "make it 10 mugs at $35".';
  if (error.message.includes("is itemised"))
    return 'That invoice lists its items, so say how they should read, such as "make it 10 mugs at $35".';
  if (error.message.includes("needs an end")) {
    memory.question = { call, wants: "times" };
    return "A repeating payout needs an end. How many times should it go?";
  }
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
    return `${typed} has no saved payment method. You can send an invoice instead, or say "Make a payment link for $20 that saves their card".`;
  return undefined;
}
