import { fitsName } from "../../shared/names";
import { carryOut } from "./carry-out";
import { type Memory, type OpenQuestion, wentAhead } from "./memory";
import { firstOf, pattern } from "./pattern";
import { describeCard, forPeople, plain, tell } from "./replies";
import type { Item } from "./slots";
import { type Args, type Call, given, reads, type Steps } from "./transcript";
import type { Said } from "./understand";
import { DUE } from "./wordings";

type FollowUp = (args: Args, memory: Memory, question?: OpenQuestion) => string | Steps;

const YES = "(yes|yeah|yep|sure|ok|okay|go ahead|looks good)";
const NO = "[no|wait]";

/** Sentences that mean something only after what went before. These may be put as questions. */
const ABOUT_THE_LAST: [string, FollowUp][] = [
  ["(did|has) (it|that) (go through|gone through|work) | what happened | why [not]", explain],
  ["[what about|how about] {period:period}", askAgain],
  ["[show [me]] more | next page", nextPage],
];

const ON_THE_LAST: [string, FollowUp][] = [
  [
    `[${YES}] send (it|that|the (invoice|draft)) {send=true} | [${YES}] (do it|(confirm|approve) [it|that]) | ${YES}`,
    agree,
  ],
  [
    `no | ${NO} (stop|never mind|nevermind|(cancel|undo|withdraw|forget) [it|that] | don't [(send|do) (it|that)])`,
    takeBack,
  ],
  [
    `${NO} (cancel|undo|withdraw) (the invoice {tool=invoice} | (the | {name:name} 's) (refund {tool=refund} | payout {tool=payout} | charge {tool=charge}))`,
    takeBack,
  ],
  ["(try|ask) again | retry | do it anyway {repeat=true}", again],
  [
    `${NO} (make (it|that) | change (it|that|the amount) to | (it|that) should be | i meant) ({amount:money} | {items:items} | ${DUE}) [instead]`,
    amend,
  ],
  [`${NO} ([make it] {amount:money} (not|instead of) {was:money} | ${DUE} | i meant {name:name})`, amend],
];

const FOLLOW_UPS = [...ABOUT_THE_LAST, ...ON_THE_LAST].map(([says, follow], at) => ({
  read: pattern(says),
  follow,
  mayAsk: at < ABOUT_THE_LAST.length,
}));

export function* followUp(said: Said, memory: Memory, question?: OpenQuestion): Steps<string | undefined> {
  const steps = firstOf(FOLLOW_UPS, ({ read, follow, mayAsk }) => {
    const args = (mayAsk || !said.asks) && read(said.words, memory.today);
    // "May" and "2000" answer an open question, and are no period.
    return args && !(question && args.period) ? follow(args, memory, question) : undefined;
  });
  return typeof steps === "object" ? yield* steps : steps;
}

function explain(_: Args, memory: Memory): string {
  const error = memory.lastOrder?.answer.error;
  const card = memory.cardOf(memory.lastOrder);
  if (error) return forPeople(error.message);
  return card ? describeCard(card) : "Nothing has been done in this chat yet.";
}

function askAgain({ period }: Args, memory: Memory): string | Steps {
  const { last } = memory;
  if (!last || !/^(account_summary|payment_search|customer_list|report)$/.test(last.tool))
    return 'Say what to look up for that time, such as "How were sales last month?".';
  return carryOut({ tool: last.tool, args: { ...last.args, page: undefined, ...(period as Args) } }, memory);
}

function* nextPage(_: Args, memory: Memory): Steps {
  const { last } = memory;
  const { page = 1, pages = 1 } = (last?.answer.result ?? {}) as { page?: number; pages?: number };
  if (!last || !reads(last) || page >= pages) return "There is no more to show.";
  const reply = yield* carryOut({ tool: last.tool, args: { ...last.args, page: page + 1 } }, memory);
  return `${reply} This is page ${page + 1} of ${pages}.`;
}

function agree({ send }: Args, memory: Memory, question?: OpenQuestion): string | Steps {
  if (question) {
    memory.question = question;
    return 'I still need an answer to my question, or say "never mind".';
  }
  const card = memory.cardOf(memory.last);
  if (send && memory.invoice && card?.status !== "pending")
    return carryOut({ tool: "invoice_send", args: { invoice: memory.invoice } }, memory);
  const waiting = memory.waiting.at(-1);
  if (waiting)
    return `Typing cannot release it, so nothing has been sent. Press **Confirm** on the card: ${plain(waiting.summary)}.`;
  return card ? describeCard(card) : "Nothing in this chat is waiting. What would you like to do?";
}

/** With no card named, only that of the last order is meant, never an older one that still waits. */
function takeBack({ tool, name }: Args, memory: Memory, question?: OpenQuestion): string | Steps {
  if (question && !tool) return "All right, I have dropped that.";
  const last = memory.cardOf(memory.lastOrder);
  const [card, another] = memory.waiting.filter((each) =>
    tool
      ? each.tool.includes(String(tool)) && (!name || fitsName(String(name), each.counterparty))
      : each === last,
  );
  if (another) return "More than one card like that is waiting. Press **Drop** on the one that you mean.";
  if (card) return carryOut({ tool: "action_cancel", args: { action_id: card.action_id } }, memory);
  const gone = !tool && last && wentAhead(last) ? ` ${describeCard(last)}` : "";
  return `Nothing like that is waiting in this chat.${gone}`;
}

function again({ repeat }: Args, memory: Memory): string | Steps {
  const { last } = memory;
  if (!last || (repeat && reads(last))) return "There is nothing to repeat.";
  return carryOut({ tool: last.tool, args: { ...last.args, repeat } }, memory);
}

const PRICED = /^(refund_payment|payout_send|payment_charge|hold_capture|invoice_mark_paid|\w+_create)$/;
const figureOf = (amount: unknown) => Number(String(amount).replace(/[^\d.]/g, ""));

/** "Make it 5". An invoice is changed in place; any other card is withdrawn and asked for anew. */
function* amend({ was, name, ...changes }: Args, memory: Memory, question?: OpenQuestion): Steps {
  const last = memory.invoice ? memory.last : memory.lastOrder;
  const call = question?.call ?? last;
  if (!call) return "There is nothing in this chat to change yet.";
  if (was && figureOf(was) !== figureOf(memory.price.amount))
    return `The last request was not for ${plain(was)}, so I have changed nothing.`;
  const [item, ...others] = memory.price.items ?? [];
  if (item && !question && /^\d+$/.test(String(changes.amount)))
    return `Is that a count or a price? Say "make it ${changes.amount} ${plain(item.name.toLowerCase())}s", or give the currency.`;
  if (changes.items && others.length > 0)
    return "That request has several items, so ask for it anew, in full.";
  if (changes.items)
    changes.items = (changes.items as Item[]).map((line) =>
      line.name === item?.name ? { ...item, ...line } : line,
    );
  if (name) changes[call.tool === "payout_send" ? "vendor" : "customer"] = name;

  if (question || (last?.answer.error && !memory.invoice))
    return yield* carryOut(changed(call, changes), memory);
  if (memory.invoice)
    return yield* carryOut({ tool: "invoice_update", args: { invoice: memory.invoice, ...changes } }, memory);
  const card = memory.cardOf(last);
  const fits = (key: string) => key in call.args || (key === "amount" && PRICED.test(call.tool));
  if (!card || !Object.keys(changes).every(fits)) return "I cannot change that in the last request.";
  // A link has moved no money, so another can stand beside it.
  if (wentAhead(card) && call.tool !== "checkout_link_create")
    return `It is too late to change that. ${describeCard(card)}`;
  if (card.status !== "pending") return yield* carryOut(changed(call, changes), memory);

  const withdrawal = { tool: "action_cancel", args: { action_id: card.action_id } };
  const answer = yield withdrawal;
  if (answer.error) return tell(withdrawal, answer);
  return `I withdrew the earlier card. ${yield* carryOut(changed(call, changes), memory)}`;
}

/** A new price replaces the old in either form, and a bare figure keeps the old one's currency. */
export function changed({ tool, args }: Call, changes: Args): Call {
  const { amount, items, repeat: _, ...rest } = args;
  if (!changes.amount && !changes.items) return { tool, args: given({ ...rest, amount, items, ...changes }) };
  const keepsCurrency = /^[\d.,]+$/.test(String(changes.amount)) && /^[^%]*\d[^%]*$/.test(String(amount));
  const figure = keepsCurrency ? String(amount).replace(/[\d.,]+/, String(changes.amount)) : changes.amount;
  return { tool, args: given({ ...rest, ...changes, amount: figure }) };
}
