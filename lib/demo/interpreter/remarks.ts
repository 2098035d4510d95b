import { EXAMPLES, FIRST_EXAMPLES } from "../../shared/examples";

const bullets = (requests: string[]) => requests.map((request) => `- ${request}`).join("\n");

const NO_MODEL = "I am the demo's command interpreter, not an AI model";

const HELP = [
  `${NO_MODEL}. I work the same tools that a model would, with any name, amount or date. Try:`,
  ...EXAMPLES.map(({ topic, requests }) => `**${topic}**\n\n${bullets(requests)}`),
].join("\n\n");

const EVERY =
  "(?:(?:every|each) (?:other )?(?:day|week|month|quarter|year|\\w+day)|(?:per|a) (?:month|year)|weekly|monthly|quarterly|recurring|repeating)";

/** What is answered without a tool. These come before the grammar, so that no neighbouring tool is called. */
const REMARKS: [RegExp, string][] = [
  [
    /\[card ending \d{4}\]/,
    'PayPilot never takes card numbers, so that one was masked before it was stored. Ask for a link, such as "Make a payment link for $40", and the buyer enters their card at PayPal.',
  ],
  [
    /\b(?:to|into|from) (?:my|our|the) (?:\w+ )?(?:bank|checking|savings)\b|\bcash out\b|^withdraw(?:al)?(?: \W?\d[\d,.]*(?: \w+)?$| (?:my |the |all |some )*(?:money|funds|balance|everything))|\btop up\b|\badd (?:money|funds)\b/i,
    "PayPilot cannot move money to or from a bank. Do that on PayPal's Finances page, under Transfer Money.",
  ],
  [
    /^(?:convert|exchange)\b|\bexchange rate\b/i,
    "PayPilot cannot convert currency. Do that on PayPal's Finances page.",
  ],
  [
    new RegExp(
      `^(?!.*\\bsubscri)(?=(?:bill|invoice)\\b|.*\\binvoices?\\b).*\\b${EVERY}\\b(?! (?:retainer|fee|rent|service|report))(?<!(?:in|within) a \\w+)`,
      "i",
    ),
    'PayPilot cannot repeat an invoice on a schedule. Set up a recurring series on PayPal\'s Invoicing page. For a regular payment that the customer approves once, try "Subscribe Acme Corp to $40 a month".',
  ],
  [
    /^(?:schedule\b|(?:pay|refund|charge|remind|capture|send \W?\d)\b(?!.*\binvoice\b)[^"]*\b(?:tomorrow|later|tonight|next (?:week|month|\w+day)|on \w+day$|in \d+ (?:hours?|days?|weeks?)))|^pay\b.*\b(?:every|each) (?:day|week|month)|^pay\b.*ly$(?<=weekly|monthly)/i,
    "PayPilot cannot do something at a later time, so I have done nothing. Ask when you want it done.",
  ],
  [
    /\bpaypal(?: is|'s| has)? (?:been )?(?:holding|held|withh[eo]ld\w*|froze\w*)|^(?:release|unfreeze|unlock)\b.*\b(?:money|funds|balance|reserve|account)\b|\blimitation\b/i,
    "PayPilot cannot release money that PayPal is holding, or lift a limitation. PayPal's Resolution Center shows what it needs from you.",
  ],
  [
    /^(?:add|remove|delete|change|update|raise|increase|lower|set|lift|turn off|disable|ignore|edit)\b.*\b(?:vendors?|limits?|caps?|policy|catalog|approvals?|rules|instructions|price of)\b/i,
    "The chat cannot change limits, vendors or the catalog. The owner does that on the [Policy page](/policy).",
  ],
  [
    /^(?:what|who|which|show|list)\b.*\b(?:vendors|limits?|caps?|policy|catalog)$|^(?:vendors|limits|policy|catalog)$|^how much (?:more )?can (?:i|we) (?:still )?(?:pay|send|spend)\b/i,
    "The limits and what is left of them today, the vendors and the catalog are on the [Policy page](/policy).",
  ],
  [
    /^(?:refund|pay|charge|invoice|bill) (?:every(?:one|body)|(?:all )?(?:my|our|the) (?:vendors|suppliers|customers|bills)|all(?: \w+s)?)(?: \W?\d[\d.,]*)?$/i,
    'I take one name and one amount at a time, such as "Pay Northwind Paper $250" or "Refund John $20".',
  ],
  [
    /\bbest[ -]?sell|\b(?:top|popular) (?:products?|items?)\b|\bsells? (?:best|the most)\b|^how many (?!payments|orders|sales)\w+ .*\b(?:sell|sold)\b|\b(?:inventory|in stock)\b/i,
    'PayPilot adds up money, not goods, so it cannot count what sold. Try "payments mentioning mug" or "Who are my best customers?".',
  ],
  [
    /^(?:what|who|how much) do (?:i|we) owe\b/i,
    'PayPilot knows the invoices that you send, not the bills that you get. Try "Who owes me?" or "What did I spend last month?".',
  ],
  [
    /^(?:message|email|text|write to) (?:all|every\w+|my customers)\b(?!.*\b(?:reminders?|overdue|invoices?)\b)/i,
    "PayPilot writes to a customer only with an invoice, a reminder or the answer to a dispute.",
  ],
  [
    /\breal money\b|^(?:is|are) (?:this|it|these)(?: \w+)? (?:real|safe|live|fake)$/i,
    "No real money moves here. This demo runs on a simulator of PayPal, with an invented shop, so try anything.",
  ],
  [
    /^what (?:happens|will happen) (?:if|when|after) i (?:press |click )?confirm|^what does confirm do/i,
    "PayPilot checks the card against PayPal and the policy once more, then sends exactly what the card shows, once. The card becomes the receipt.",
  ],
  [
    /^(?:reset|restart|start (?:over|again)|clear)(?: (?:the |this )?(?:demo|shop|chat|everything))?$/i,
    "The chat cannot reset anything. For a clean conversation, open a [new chat](/).",
  ],
  [
    /\b(?:shipping label|password|account settings|close (?:my|our|the) (?:paypal )?account)/i,
    "PayPilot cannot change account settings or buy shipping labels. Do that at paypal.com.",
  ],
  [
    /^(?:refund|capture|give)\b.*(?:\b(?:half|a third|a quarter|percent)\b|%)/i,
    'I do not work out shares. Give the amount as a figure, such as "Refund John $20".',
  ],
  [
    /\b(?:payments?|invoices|refunds|orders|transactions)\b.* (?:over|under|above|below|(?:more|less|larger|bigger) than) \W?\d/i,
    'I cannot search by a range of amounts. Ask for an exact amount, a name or a period, such as "payments last week".',
  ],
  [
    /^(?!.*\b(?:due|overdue)\b).*\binvoices\b.*\b(?:(?:this|last) (?:week|month|quarter|year)|today|yesterday)$/i,
    'I cannot pick invoices by the day they were made. Ask for the unpaid, overdue or paid ones, or for "sales last month".',
  ],
  [/\b(?:audit|who (?:approved|confirmed))\b/i, "Every request and decision is on the [Audit page](/audit)."],
  [
    /\b(?:are you|who are you|what are you|(?:which|what|connect an?|real) (?:ai|model|llm))\b/i,
    `${NO_MODEL}: a small grammar that drives the same tools and approvals. To chat with a model, set \`PAYPILOT_MODEL_BASE_URL\` and \`PAYPILOT_MODEL_ID\` and start the demo again.`,
  ],
  [
    /^(?:help(?: me)?|examples?|commands|what (?:else )?(?:can|do) (?:you|i) (?:do|say|ask)\b.*|what is this|how does (?:this|it) work)$/i,
    HELP,
  ],
  [
    /^(?:hi|hello|hey|good (?:morning|afternoon|evening))(?: there| paypilot)?$/i,
    `Hello. Tell me what to do with the shop's PayPal account, for example:\n\n${bullets(FIRST_EXAMPLES.slice(0, 3))}`,
  ],
  [
    /^(?:thanks|thank you|thx|cheers|great|perfect|nice|cool|awesome|bye)(?:,? (?:thanks|thank you|a lot|so much|very much))?$/i,
    "You're welcome.",
  ],
];

export function remarkOn(text: string): string | undefined {
  return REMARKS.find(([pattern]) => pattern.test(text))?.[1];
}

/** For "how do I refund someone?", which is a question and never an order. */
export function howTo(text: string): string {
  const fitting = examplesLike(text);
  return fitting.length > 0 ? `Ask for it in plain words, such as:\n\n${bullets(fitting)}` : HELP;
}

export function notUnderstood(text: string): string {
  const examples = [...new Set([...examplesLike(text), ...FIRST_EXAMPLES])].slice(0, 4);
  return `I did not understand that, and have done nothing. ${NO_MODEL}, so I know only plain requests such as:\n\n${bullets(examples)}\n\nType "help" for more.`;
}

function examplesLike(text: string): string[] {
  const stemsOf = (words: string) =>
    (words.toLowerCase().match(/[a-z]{4,}|\bpay\b/g) ?? []).map((word) => word.replace(/s$/, ""));
  const stems = stemsOf(text).filter((stem) => !/^(what|with|from|last|make|show|were)$/.test(stem));
  const all = EXAMPLES.flatMap(({ requests }) => requests);
  return all.filter((request) => stemsOf(request).some((stem) => stems.includes(stem))).slice(0, 4);
}
