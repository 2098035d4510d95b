import { fitsName } from "../../shared/names";
import { amend } from "./amend";
import { carryOut } from "./carry-out";
import { takePeriod } from "./dates";
import { type Card, type Memory, type OpenQuestion, shapesInvoice, wentAhead } from "./memory";
import { describeCard, forPeople, plain } from "./replies";
import { Sentence } from "./sentence";
import type { Steps } from "./transcript";

type FollowUp = (
  sentence: Sentence,
  memory: Memory,
  question?: OpenQuestion,
) => string | Steps<string | undefined>;

const IT =
  "(?:it|that|this|that one|them|both|all|the (?:card|request|refund|payout|payment|charge|invoice|draft))";

const whole = (source: string) => new RegExp(`^(?:${source})$`, "i");

/** Messages that mean something only after what went before. One that returns nothing passes. */
const FOLLOW_UPS: [RegExp, FollowUp][] = [
  [
    whole(
      `(?:(?:y|yes|yeah|yep|sure|ok|okay|go ahead|go on|proceed|do it|looks good|sounds good|lgtm|(?:i )?(?:confirm|approve)(?:d|ed)?(?: ${IT})?(?: pending| waiting)?|send(?: ${IT})?(?: out)?(?: now| to (?:him|her|them))?|please)(?:[,.!]? |$))+`,
    ),
    agree,
  ],
  [
    whole(
      `(?:(?:no|nope|wait|oops|actually|stop|never ?mind|(?:cancel|undo|withdraw|forget|scrap|drop|delete|discard)(?: ${IT})?|(?:don't|do not)(?: (?:do|send|pay|refund|charge)(?: ${IT})?)?)(?:[,.!]? |$))+`,
    ),
    takeBack,
  ],
  [
    /^(?:cancel|undo|withdraw|stop)(?= (?:the |my )?(?:[^\d]*'s )?(?:refund|payout|payment(?! link)|charge)\b)/i,
    takeBack,
  ],
  [
    whole(
      "(?:(?:try|do|ask)(?: it| that)? )?again|retry|(?:yes,? )?(?:do it anyway|(?:a |make a )?second one|another one)",
    ),
    again,
  ],
  [
    whole(
      "(?:did|has|is|was) (?:it|that|the \\w+) (?:go(?:ne)? through|go out|work(?:ed)?|done|sent|arrived?|paid)(?: yet)?|what happened|status",
    ),
    checkLast,
  ],
  [
    /^(?=what(?:'s| is)|any|show|list).*\b(?:waiting(?! (?:on|for) (?!approval|me))|pending(?! payments)|approvals|to (?:approve|confirm))/i,
    listWaiting,
  ],
  [
    /\b(?:needs? (?:my |our )?attention|should i do|to-?do|catch me up|what's new|show me everything)\b/i,
    listPressing,
  ],
  [/^why(?: not)?$|^why\b.*\b(?:refused?|blocked|rejected|denied|fail(?:ed)?|can't|not work)/i, explain],
  [/^compare\b|\b(?:vs\.?|versus|compared? (?:to|with))\s/i, compare],
  [whole("(?:show )?(?:me )?(?:more|the rest|(?:the )?next(?: page)?)"), nextPage],
  [
    /^(?:(?:no|oops|sorry|wait|actually|rather)\b[,.!:]? ?)*(?:make (?:it|that)|(?:change|set|update) (?:it|that|the (?:amount|total|price)|the(?= due))|(?:it|that) should (?:be|have been)|i meant?|it's|it was|(?=due |add (?!.*\b(?:invoice|tracking)\b)))|^(?:(?:no|oops|sorry|wait|actually|rather)\b[,.!:]? ?)+|^(?=\W?\d.*\b(?:not|instead)\b)/i,
    amend,
  ],
  [/^(?:(?:what|how) about|same for|only(?: for)?|)/i, askAgain],
];

export function* followUp(
  clause: string,
  memory: Memory,
  question?: OpenQuestion,
): Steps<string | undefined> {
  for (const [pattern, follow] of FOLLOW_UPS) {
    if (!pattern.test(clause)) continue;
    const steps = follow(new Sentence(clause, memory).drop(pattern), memory, question);
    const reply = typeof steps === "string" ? steps : yield* steps;
    if (reply) return reply;
  }
  return undefined;
}

const KINDS = {
  "invoice|draft": /^invoice_/,
  refund: /^refund_/,
  "payout|payment": /^payout_/,
  charge: /_charge$/,
};

/** The waiting cards that a message can mean: "cancel the invoice" never means a refund's. */
function cardsMeant(sentence: Sentence, { waiting }: Memory): Card[] {
  const kind = Object.entries(KINDS).find(([nouns]) =>
    new RegExp(`\\b(?:${nouns})\\b`, "i").test(sentence.whole),
  )?.[1];
  const { who = "" } = sentence.drop(/\b(?:payout|charge)\b/i).rest();
  return waiting.filter(
    ({ tool, counterparty }) => (kind?.test(tool) ?? true) && (!who || fitsName(who, counterparty)),
  );
}

const namesInvoice = ({ whole }: Sentence) => /\b(?:invoice|draft)\b/i.test(whole);

function* agree(sentence: Sentence, memory: Memory, question?: OpenQuestion): Steps<string | undefined> {
  if (question) return yield* carryOut(question.call, memory);
  const card = memory.cardOf(memory.lastOrder);
  const sends = /\bsend\b/i.test(sentence.whole);
  const aboutInvoice = memory.last?.tool === "invoice_status" || shapesInvoice(memory.lastOrder);
  if (sends && memory.invoice && aboutInvoice && card?.status !== "pending")
    return yield* carryOut({ tool: "invoice_send", args: { invoice: memory.invoice } }, memory);
  const waiting = cardsMeant(sentence, memory).at(-1);
  if (waiting)
    return `Typing cannot release it, so nothing has been sent. Press **Confirm** on the card: ${plain(waiting.summary)}.`;
  if (sends && namesInvoice(sentence)) return yield* carryOut({ tool: "invoice_send", args: {} }, memory);
  return card ? describeCard(card) : "Nothing in this chat is waiting. What would you like to do?";
}

function* takeBack(sentence: Sentence, memory: Memory, question?: OpenQuestion): Steps {
  if (question) return "All right, I have dropped that.";
  const meant = cardsMeant(sentence, memory);
  const replies: string[] = [];
  for (const { action_id } of /\b(?:both|all|them)\b/i.test(sentence.whole) ? meant : meant.slice(-1))
    replies.push(yield* carryOut({ tool: "action_cancel", args: { action_id } }, memory));
  if (replies.length > 0) return replies.join("\n\n");

  const aboutInvoice =
    namesInvoice(sentence) ||
    (/\b(?:it|that|this)\b/i.test(sentence.whole) &&
      /^invoice_(?!list|remind)/.test(memory.last?.tool ?? ""));
  if (aboutInvoice && /\b(?:cancel|delete|discard|scrap)\b/i.test(sentence.whole))
    return yield* carryOut({ tool: "invoice_cancel", args: {} }, memory);
  const card = memory.cardOf(memory.lastOrder);
  const last =
    card && wentAhead(card)
      ? ` What has gone to PayPal cannot be taken back here. ${describeCard(card)}`
      : "";
  return `Nothing like that is waiting in this chat.${last}`;
}

function* again(sentence: Sentence, memory: Memory): Steps {
  const second = /anyway|second|another/i.test(sentence.whole);
  const last = second ? memory.lastOrder : memory.last;
  if (!last) return "There is nothing to repeat yet.";
  const { repeat: _, ...args } = last.args;
  return yield* carryOut({ tool: last.tool, args: second ? { ...args, repeat: true } : args }, memory);
}

function* checkLast(sentence: Sentence, memory: Memory): Steps<string | undefined> {
  if (/paid/i.test(sentence.whole) && memory.invoice && memory.last?.tool.startsWith("invoice_"))
    return yield* carryOut({ tool: "invoice_status", args: { invoice: memory.invoice } }, memory);
  const card = memory.cardOf(memory.lastOrder);
  return card ? describeCard(card) : "Nothing has been done in this chat yet.";
}

function explain(_: Sentence, memory: Memory): string {
  const error = memory.lastOrder?.answer.error;
  const card = memory.cardOf(memory.lastOrder);
  if (error) return forPeople(error.message);
  return card ? describeCard(card) : "Nothing has been refused in this chat.";
}

/** "Compare this month with last month": a summary of each, and no arithmetic of its own. */
function* compare(sentence: Sentence, memory: Memory): Steps<string | undefined> {
  const sides = sentence.whole.replace(/^compare /i, "").split(/ (?:to|with|and|against|vs\.?|versus) /i);
  const periods = sides.flatMap((side) => takePeriod(sentence.saying(`in ${side}`)) ?? []);
  if (periods.length !== 2) return undefined;
  const replies: string[] = [];
  for (const period of periods)
    replies.push(yield* carryOut({ tool: "account_summary", args: { ...period } }, memory));
  return replies.join("\n\n");
}

function listWaiting(_: Sentence, { waiting }: Memory): string {
  const here = waiting.map(({ summary }) => `- ${plain(summary)}`).join("\n");
  const all = "Every card that waits is on the [Approvals page](/approvals).";
  return here ? `Waiting in this chat:\n\n${here}\n\n${all}` : `Nothing in this chat is waiting. ${all}`;
}

function* listPressing(_: Sentence, memory: Memory): Steps {
  const overdue = yield* carryOut({ tool: "invoice_list", args: { status: "overdue" } }, memory);
  return `${overdue} ${yield* carryOut({ tool: "dispute_list", args: {} }, memory)}`;
}

function* nextPage(_: Sentence, memory: Memory): Steps<string | undefined> {
  const last = memory.lastAsked;
  const { page = 1, pages = 1 } = (last?.answer.result ?? {}) as { page?: number; pages?: number };
  if (!last || page >= pages) return "There is no more to show.";
  const reply = yield* carryOut({ tool: last.tool, args: { ...last.args, page: page + 1 } }, memory);
  return `${reply} This is page ${page + 1} of ${pages}.`;
}

/** "And last month?", "what about Acme?" */
function* askAgain(sentence: Sentence, memory: Memory, question?: OpenQuestion): Steps<string | undefined> {
  const last = memory.lastAsked;
  if (!last || question) return undefined;
  const period = takePeriod(sentence);
  const { who } = sentence.rest();
  const { page: _, ...args } = last.args;
  const bare = !sentence.has(/\b(?!for\b|in\b|the\b)[a-z]{2}/i);
  if (period && bare && /summary|search|customer/.test(last.tool))
    return yield* carryOut({ tool: last.tool, args: { ...args, ...period } }, memory);
  const isName =
    who &&
    /^(?:what about|how about|same for|only)/i.test(sentence.whole) &&
    !/\b[a-z]+(?:s|due|paid)$/.test(who);
  if (!isName || !/invoice_list|payment_search/.test(last.tool)) return undefined;
  return yield* carryOut({ tool: last.tool, args: { ...args, ...period, customer: who } }, memory);
}
