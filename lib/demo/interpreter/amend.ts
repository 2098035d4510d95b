import { changed } from "./answers";
import { carryOut } from "./carry-out";
import { takeNewTerms } from "./details";
import type { Item } from "./figures";
import { type Memory, type OpenQuestion, shapesInvoice, wentAhead } from "./memory";
import { describeCard, plain, tell } from "./replies";
import type { Sentence } from "./sentence";
import { type Args, type Call, given, type Steps } from "./transcript";

const PRICED = /^(refund_payment|payout_send|payment_charge|hold_capture|invoice_mark_paid|\w+_create)$/;

/** "Make it 5". An invoice is changed in place; any other card is withdrawn and asked for anew. */
export function* amend(
  sentence: Sentence,
  memory: Memory,
  question?: OpenQuestion,
): Steps<string | undefined> {
  const last = memory.lastOrder;
  const changes = takeChanges(sentence, question?.call ?? last, memory.items);
  if (!changes) return undefined;
  if (question) return yield* carryOut(changed(question.call, changes), memory);
  if (last?.answer.error) return yield* carryOut(changed(last, changes), memory);
  if (memory.invoice && (memory.last?.tool === "invoice_status" || shapesInvoice(last)))
    return yield* carryOut({ tool: "invoice_update", args: { invoice: memory.invoice, ...changes } }, memory);

  const card = memory.cardOf(last);
  if (!last || !card) return "There is nothing in this chat to change yet.";
  const fits = Object.keys(changes).every(
    (name) => name in last.args || (name === "amount" && PRICED.test(last.tool)),
  );
  if (!fits) return `I cannot change that on this card: ${plain(card.summary)}.`;
  const anew = changed(last, changes);
  if (card.status === "pending") {
    const withdrawal = { tool: "action_cancel", args: { action_id: card.action_id } };
    const answer = yield withdrawal;
    if (answer.error) return tell(withdrawal, answer);
    return `I withdrew the earlier card. ${yield* carryOut(anew, memory)}`;
  }
  // A link has moved no money, so another can stand beside it.
  const isTooLate = wentAhead(card) && !last.tool.endsWith("_create");
  return isTooLate ? `It is too late to change that. ${describeCard(card)}` : yield* carryOut(anew, memory);
}

/** Undefined where the words are no correction of `call`, such as "actually, refund John". */
function takeChanges(sentence: Sentence, call: Call | undefined, items: Item[]): Args | undefined {
  const item = items.length === 1 ? items[0] : undefined;
  const counted = /¦ (\d{1,2})(?: (?!days|dollars|euros|pounds|percent)[a-z]{4,})?$/;
  const quantity = item && sentence.takeWords(counted);
  if (quantity) return { items: [{ ...item, quantity }] };

  const terms = given(takeNewTerms(sentence));
  if (item && terms.amount && sentence.has(/\b(?:each|apiece)\b/i))
    return { items: [{ ...item, unit_price: terms.amount }] };
  const person = sentence.takeEmail() ?? sentence.drop(/,? \bnot .*/i, /\b(?:instead|add)\b/i).rest().who;
  if (!person) return Object.keys(terms).length > 0 ? terms : undefined;
  const role = call?.tool === "payout_send" ? "vendor" : "customer";
  return /\bi meant?\b(?! (?:to|refund|pay|invoice|charge)\b)/i.test(sentence.whole)
    ? { ...terms, [role]: person }
    : undefined;
}
