import { fitsName } from "../../shared/names";
import { takeInterval, takeParcel, takeTerms } from "./details";
import type { Choice, Memory, OpenQuestion } from "./memory";
import { ORDERS } from "./orders";
import { placeOf } from "./pointing";
import { Sentence } from "./sentence";
import { type Args, type Call, given } from "./transcript";
import type { Reading } from "./understand";

/** The call that was asked about, with the answer in it. Undefined if the message is no answer. */
export function answerQuestion(
  clause: string,
  { call, wants, choices }: OpenQuestion,
  memory: Memory,
  asRequest: Reading | undefined,
): Call | undefined {
  const text = clause.replace(
    /^(?:it's|it is|i meant?|use|(?:his|her|their|the) (?:email|address)(?: address)? is) /i,
    "",
  );
  const sentence = new Sentence(text, memory);
  const answered = (args: Args) =>
    (given(args)[wants] ?? args.items) ? changed(call, given(args)) : undefined;
  const chosen = choices && choose(text, choices);
  if (chosen) return answered({ [wants]: chosen.value });
  // "Refund 10", after "it has only $85.00 left", is the same refund.
  if (asRequest?.tool === call.tool && Object.keys(asRequest.args).join() === wants)
    return answered(asRequest.args);
  const isNameOrSum = /^(customer|vendor|amount)$/.test(wants);
  if (asRequest?.opensAsRequest && asRequest.tool !== "tracking_add") return undefined;
  if (asRequest && isNameOrSum && !asRequest.tool.endsWith("_status")) return undefined;

  if (wants === "message") return answered({ message: sentence.takeQuote() ?? clause });
  if (wants === "email") return answered({ email: sentence.takeEmail() });
  if (wants === "interval")
    return answered({ interval: takeInterval(sentence) ?? takeInterval(sentence.saying(`a ${text}`)) });
  if (wants === "carrier" || wants === "number") {
    const parcel = takeParcel(sentence);
    return answered({ ...parcel, carrier: parcel.carrier ?? (wants === "carrier" ? text : undefined) });
  }
  if (wants === "amount") {
    const terms = takeTerms(sentence);
    const { who, purpose } = sentence.rest();
    if (who && !/\bfor /i.test(text)) return undefined;
    const purposeIs = ORDERS.find(({ tool }) => tool === call.tool)?.purpose;
    const about = purposeIs && { [purposeIs]: purpose ?? who };
    return answered({ ...(call.tool === "invoice_create" ? terms : { amount: terms.amount }), ...about });
  }
  if (wants !== "customer" && wants !== "vendor")
    return answered({ [wants]: sentence.takeId() ?? sentence.takeWords(/^(\d+)$/) ?? sentence.rest().who });
  if (asRequest && /^(refund_payment|tracking_add)$/.test(call.tool)) {
    const { invoice, id } = asRequest.args;
    return { tool: call.tool, args: { ...call.args, customer: undefined, invoice, payment: id } };
  }
  const terms = call.tool === "invoice_create" && !call.args.amount ? takeTerms(sentence) : {};
  const address = sentence.takeEmail();
  const { who } = sentence.rest();
  const both = address && who && /^(invoice_create|subscription_create|payout_send)$/.test(call.tool);
  if (!address && (who?.split(" ").length ?? 0) > 4) return undefined;
  return answered({ ...terms, [wants]: both ? who : (address ?? who), email: both ? address : undefined });
}

function choose(text: string, choices: Choice[]): Choice | undefined {
  const words = text.replace(/^(?:the |number |invoice )+(?:one (?:for|from|at|with) )?| one$/gi, "");
  if (/^last$/i.test(words)) return choices.at(-1);
  const place = placeOf(words);
  const fitting = choices.filter(({ label }) => fitsName(words, label));
  return place >= 0 ? choices[place] : fitting.length === 1 ? fitting[0] : undefined;
}

/** A new price replaces the old in either form, and a bare figure keeps the old one's currency. */
export function changed({ tool, args }: Call, changes: Args): Call {
  const { amount, items, repeat: _, ...rest } = args;
  if (!changes.amount && !changes.items) return { tool, args: given({ ...rest, amount, items, ...changes }) };
  const bare = /^[\d.,]+$/.test(String(changes.amount));
  const figure =
    bare && amount ? String(amount).replace(/-?[\d.,]+(?: \d{3})*/, String(changes.amount)) : changes.amount;
  return { tool, args: given({ ...rest, ...changes, amount: figure }) };
}
