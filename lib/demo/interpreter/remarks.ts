import { suggestionsFor } from "../../tools/suggestions";
import type { Memory } from "./memory";
import { plain } from "./replies";
import { hear, MAX_MESSAGE_CHARS, nearMiss } from "./understand";
import { WORDINGS } from "./wordings";

const { first, topics } = suggestionsFor({
  customer: "John",
  client: "Acme Corp",
  vendor: "Northwind Paper",
  invoice: "1011",
  draft: "1017",
  regular: "Maria",
  holder: "Priya",
  subscriber: "Elena",
  disputant: "Marcus",
});

const bullets = (requests: string[]) => requests.map((request) => `- ${request}`).join("\n");

const NO_MODEL = "I am the demo's command interpreter, not an AI model";

/** Whole messages that need no tool. */
const REMARKS: [RegExp, string][] = [
  [
    /^(?:help(?: me)?|examples|what (?:else )?can (?:you|i) (?:do|say|ask)|what is this|how does (?:this|it) work)$/i,
    [
      `${NO_MODEL}. I work the same tools that a model would, from a fixed set of sentences. Try:`,
      ...topics.map(({ topic, requests }) => `**${topic}**\n\n${bullets(requests)}`),
    ].join("\n\n"),
  ],
  [
    /^(?:are you (?:an? )?\w+|(?:who|what) are you)$/i,
    `${NO_MODEL}. To chat with a model, set \`PAYPILOT_MODEL_BASE_URL\` and \`PAYPILOT_MODEL_ID\` and start the demo again.`,
  ],
  [/^is this real(?: money)?$/i, "No real money moves here. This demo runs on a simulator of PayPal."],
  [
    /^(?:hi|hello|hey|good (?:morning|afternoon|evening))(?: there)?$/i,
    `Hello. Tell me what to do with the shop's PayPal account, for example:\n\n${bullets(first.slice(0, 3))}`,
  ],
  [/^(?:thanks(?: a lot)?|thank you|cheers|great|perfect|bye)$/i, "You're welcome."],
];

export function remarkOn(text: string): string | undefined {
  return REMARKS.find(([said]) => said.test(text))?.[1];
}

/** Added to a refusal where no other wording would help. */
const ELSEWHERE: [RegExp, string][] = [
  [
    /\[card ending \d{4}\]/,
    "PayPilot never takes card numbers, so that one was masked before it was stored. With a payment link, the buyer enters their card at PayPal.",
  ],
  [
    /\b(?:(?:my|our) bank|convert|paypal is holding)\b/i,
    "PayPilot cannot move money to a bank, convert it, or release what PayPal is holding. Do that at paypal.com.",
  ],
  [
    /\b(?:vendors?|limits?|caps?|policy|catalog)\b/i,
    "Limits, vendors and the catalog are on the [Policy page](/policy).",
  ],
];

/** Says which words had no place, and offers a wording that is taken. */
export function notUnderstood(message: string, { today, question }: Memory): string {
  if (message.length > MAX_MESSAGE_CHARS)
    return `I read at most ${MAX_MESSAGE_CHARS} characters at a time, so I have done nothing.`;
  const said = hear(message);
  const { unplaced, example } = nearMiss(said, today);
  const words = unplaced.map((run) => `"${plain(run || message)}"`).join(" or ");
  const why = words ? `I could not place ${words}` : "That reads as a question and not an order";
  const offer =
    question && !example
      ? 'Answer my question, or say "never mind".'
      : `${NO_MODEL}, so I take only plain requests such as:\n\n${bullets(example ? [example] : examplesLike(message))}\n\nType "help" for more.`;
  const elsewhere = ELSEWHERE.find(([topic]) => topic.test(message))?.[1];
  return [`${why}, so I have done nothing.`, elsewhere, offer].filter(Boolean).join(" ");
}

function examplesLike(message: string): string[] {
  const stems = new Set(message.toLowerCase().match(/\b[a-z]{4}/g));
  const like = WORDINGS.filter(({ tool }) => tool.split("_").some((part) => stems.has(part.slice(0, 4))));
  return (like.length > 0 ? like.map(({ example }) => example) : first).slice(0, 3);
}
