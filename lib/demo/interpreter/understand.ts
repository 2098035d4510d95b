import { inDigits } from "./figures";
import type { Memory } from "./memory";
import { ORDERS, type Rule } from "./orders";
import { QUESTIONS } from "./questions";
import { Sentence } from "./sentence";
import { type Call, given } from "./transcript";

const COURTESY =
  /^(?:(?:(?:hi|hello|hey)(?: there|(?! there$))|ok|okay|thanks|great|so|now|also|and|then|just|please|pls|kindly|paypilot|go ahead and|let's|(?:can|could|would|will) (?:you|we)|(?:i|we)(?:'d| would)? (?:like|want|need|have) (?:you )?to|(?:i|we)(?:'d| would)?(?= (?:need|want) an? )|help me|(?:can|could|may) i(?= (?:get|see|have) ))[,!.]? )+/i;

// The grammar's patterns are for sentences, and some would be slow on pages of text.
const MAX_MESSAGE_CHARS = 600;

const VERB =
  "(?=(?:then |also )?(?:invoice|bill|refund|pay|charge|remind|chase|cancel|show|list|capture|release|create|make|draft|mark|who|what|how)(?:'s)? (?!#?\\d+$))";
// Words meant for a customer are never a request, whatever verbs they hold.
const UNQUOTED = '(?<!\\b(?:saying|says|note:|message:).*)(?=(?:[^"]*"[^"]*")*[^"]*$)';
const NEXT_SENTENCE = new RegExp(`[.;?!] ${VERB}${UNQUOTED}`, "i");
const NEXT_CLAUSE = new RegExp(`,? (?:and then|and also|and|then) ${VERB}${UNQUOTED}`, "i");

const ASKS =
  /^(?:who|whom|what|which|when|where|why|how|is|are|was|were|has|have|had|did|does|do (?:i|we|you)|am|should|can i|any)\b/i;
const SHOWS =
  /^(?:show|list|find|search|look|check|tell (?:me|us)|display|view|(?:give|get) me(?! an? .*\b(?:link|invoice)\b))\b/i;
const SUPPOSES = /^(?:don't|do not|never)\b|^[^"]*\b(?:if|unless|except|but not)\b/i;

/** The requests in a message, each without its courtesies and with its numbers in digits. */
export function clausesOf(message: string): string[] {
  const text = message
    .normalize("NFKC")
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\b(hasn|haven|didn|don)t\b/gi, "$1't")
    .replace(/[\s¦]+/g, (gap) => (gap.includes("\n") ? "; " : " "));
  if (text.length > MAX_MESSAGE_CHARS) return [];
  const sentences = text.split(NEXT_SENTENCE).map(tidy);
  // "Did you invoice Acme and pay Northwind?" holds no order, and nor does "if so, then pay".
  return sentences.flatMap((sentence) =>
    ASKS.test(sentence) || SUPPOSES.test(sentence) ? sentence : sentence.split(NEXT_CLAUSE).map(tidy),
  );
}

function tidy(clause: string): string {
  return clause
    .trim()
    .replace(/^"([^"]*)"$/, "$1")
    .replace(COURTESY, "")
    .replace(/^(?:see|(?:get|have) an? (?=list\b)) ?/i, "show ")
    .replace(/(?:(?<!saying|:),? (?:please|pls|for me|thanks|thank you))*[.!?;\s]*$/i, "")
    .replace(/^[^"]+/, inDigits);
}

/**
 * A call, with any words that the grammar found no place for. One that does not open as an order or a
 * question was known only by a key word, and may be an answer instead.
 */
export type Reading = Call & { unread?: string; opensAsRequest: boolean };

export function understand(clause: string, memory: Memory): Reading | undefined {
  if (SUPPOSES.test(clause) && !SHOWS.test(clause)) return undefined;
  const asks = ASKS.test(clause) || SHOWS.test(clause);
  const rule = (asks ? QUESTIONS : [...ORDERS, ...QUESTIONS]).find(({ when }) => when.test(clause));
  if (!rule) return undefined;
  const opensAsRequest = asks || ORDERS.includes(rule);
  return { ...read(rule, new Sentence(clause, memory).drop(rule.when)), opensAsRequest };
}

function read({ tool, read, who: whoIs, purpose: purposeIs }: Rule, sentence: Sentence) {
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
