import type { Day } from "../../shared/time";
import { firstOf, pattern, textOf, wordsOf } from "./pattern";
import { type Call, reads } from "./transcript";
import { WORDINGS } from "./wordings";

export const MAX_MESSAGE_CHARS = 600;

const OPENING =
  /^(?:(?:(?:hi|hello|hey)(?: there)?|good (?:morning|afternoon|evening)|ok|okay|thanks|thank you|great|now|also|and|just|please|pls|kindly|sorry|oops|actually|paypilot|go ahead and|let's|(?:can|could|would|will) you|(?:can|could) (?:i|we)(?= see )|(?:i|we)(?:'d| would)? (?:like|want|need) (?:you )?to|tell me(?= who| what| how))[,!.]* (?!there$))+/i;
const CLOSING = / (?:please|pls|for me|(?:right )?now|thanks|thank you|thanks a lot)$/i;
const ASKS_POLITELY = /\b(?:can|could|would|will) you\b/i;

/** A message without its courtesies. `asks` is true of "Refund John?", and not of "Can you refund John?". */
export type Said = { words: string[]; asks: boolean };

export function hear(message: string): Said {
  const text = message.normalize("NFKC").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').trim();
  const line = text.replace(/\s+/g, (gap) => (gap.includes("\n") ? "; " : " "));
  const asks =
    line.replace(/"[^"]*"/g, "").includes("?") && !ASKS_POLITELY.test(OPENING.exec(line)?.[0] ?? "");
  return { words: wordsOf(withoutCourtesies(line)), asks };
}

function withoutCourtesies(text: string): string {
  const bare = text
    .replace(/(?<![.,;!? ])[.,;!? ]+$/, "")
    .replace(OPENING, "")
    .replace(CLOSING, "");
  return bare === text ? text : withoutCourtesies(bare);
}

const SENTENCES = WORDINGS.flatMap((wording) =>
  wording.says.map((says) => ({ wording, read: pattern(says) })),
);

function readOne(words: string[], today: Day) {
  return firstOf(SENTENCES, ({ wording, read }) => {
    const found = read(words, today);
    if (!found) return undefined;
    const { period, ...args } = found;
    return { wording, call: { tool: wording.tool, args: { ...args, ...(period as object) } } };
  });
}

const JOINS = /^(?:and|then|;|,)$/i;

function readAll(words: string[], today: Day): Call[] | undefined {
  // The longest first, since "and" also stands inside a request.
  for (let end = words.length; end > 0; end--) {
    if (end < words.length && !JOINS.test(words[end] ?? "")) continue;
    const call = readOne(words.slice(0, end), today)?.call;
    if (!call) continue;
    if (end === words.length) return [call];
    const next = words.findIndex(
      (word, at) => at > end && !JOINS.test(word) && !/^(also|please)$/i.test(word),
    );
    const others = next < 0 ? undefined : readAll(words.slice(next), today);
    return others && [call, ...others];
  }
  return undefined;
}

/** The calls that a message asks for, if every word of it has a place. */
export function understand({ words, asks }: Said, today: Day): Call[] | undefined {
  const calls = readAll(words, today);
  // An order beside a question may hang on its answer: "Has Acme paid, then refund John".
  const isQuestion = asks || calls?.some(reads);
  return isQuestion && !calls?.every(reads) ? undefined : calls;
}

// Every run of words is tried, so a long message is searched only this far.
const SEARCHED_WORDS = 24;

/** The words on either side of the longest run that is a request, and an example of that request. */
export function nearMiss({ words }: Said, today: Day): { unplaced: string[]; example?: string } {
  const searched = Math.min(words.length, SEARCHED_WORDS);
  const quoted = (run: string[]) => textOf(run).replace(/^[,; ]+|[,; ]+$/g, "");
  for (let length = searched; length > 0; length--) {
    for (let from = 0; from + length <= searched; from++) {
      const example = readOne(words.slice(from, from + length), today)?.wording.example;
      if (example)
        return {
          example,
          unplaced: [words.slice(0, from), words.slice(from + length)].map(quoted).filter(Boolean),
        };
    }
  }
  return { unplaced: [quoted(words)] };
}
