import { inDigits } from "./figures";
import type { Memory } from "./memory";
import { ORDERS, type Rule } from "./orders";
import { QUESTIONS } from "./questions";
import { Sentence } from "./sentence";
import { type Call, given } from "./transcript";

const COURTESY =
  /^(?:(?:hi|hello|hey|ok|okay|thanks|great|so|now|also|and|then|just|please|pls|kindly|paypilot|go ahead and|let's|(?:can|could|would|will) (?:you|we)|(?:i|we)(?:'d| would)? (?:like|want|need|have) (?:you )?to|(?:i|we)(?:'d| would)?(?= (?:need|want) an? )|help me)[,!.]? )+/i;

// The grammar's patterns are for sentences, and some would be slow on pages of text.
const MAX_CLAUSE_CHARS = 600;

const VERBS =
  "invoice|bill|refund|pay|charge|remind|chase|cancel|show|list|capture|release|create|make|draft|mark|who|what|how";
const NEXT_CLAUSE = new RegExp(
  `(?:,? (?:and then|and also|and|then)|[.;?!\\n]) (?=(?:then |also )?(?:${VERBS}) (?!#?\\d+$))(?=(?:[^"]*"[^"]*")*[^"]*$)`,
  "i",
);

/** The requests in a message, each without its courtesies and with its numbers in digits. */
export function clausesOf(message: string): string[] {
  const text = message
    .normalize("NFKC")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\b(hasn|haven|didn|don)t\b/gi, "$1't")
    .replace(/\s*\n\s*/g, "; ")
    .replace(/[\s¦]+/g, " ");
  if (text.length > MAX_CLAUSE_CHARS) return [];
  return text.split(NEXT_CLAUSE).map((clause) => {
    const bare = clause
      .trim()
      .replace(/^"([^"]*)"$/, "$1")
      .replace(COURTESY, "")
      .replace(/(?:,? (?:please|pls|for me|thanks|thank you))*[.!?;\s]*$/i, "");
    return bare.replace(/^[^"]+/, inDigits);
  });
}

/** A call, and any words of the request that the grammar found no place for. */
export type Reading = Call & { unread?: string };

const ASKS =
  /^(?:who|whom|what|which|when|where|why|how|is|are|was|were|has|have|had|did|does|do (?:i|we)|am|should|can i|any|show|list|find|search|look|check|tell|display|view|(?:give|get) me(?! an? .*\b(?:link|invoice)\b))\b/i;

export function understand(clause: string, memory: Memory): Reading | undefined {
  const supposes = /^(?:if|don't|do not|never)\b|^[^"]*\b(?:if|unless|except|but not)\b/i.test(clause);
  if (supposes) return undefined;
  const rules = ASKS.test(clause) ? QUESTIONS : [...ORDERS, ...QUESTIONS];
  const rule = rules.find(({ when }) => when.test(clause));
  return rule && read(rule, new Sentence(clause, memory).drop(rule.when));
}

function read({ tool, read, who: whoIs, purpose: purposeIs }: Rule, sentence: Sentence): Reading {
  const args = given(read?.(sentence) ?? {});
  // A rule that has no use for the words that are left knows its request by key words alone.
  if (!whoIs && !purposeIs) return { tool, args };
  const address = sentence.takeEmail();
  const { who, purpose, unread } = sentence.rest();
  const person = address ?? who ?? args.email;
  if (person === args.email) delete args.email;
  if (whoIs && person) args[whoIs] ??= person;
  const about = whoIs ? purpose : [who, purpose].filter(Boolean).join(": ");
  if (purposeIs && about) args[purposeIs] ??= about;
  return { tool, args, unread };
}
