import type { Day } from "../../shared/time";
import type { Memory } from "./memory";

/** Stands where words have been taken, so that those on either side do not run together. */
const GAP = "¦";

// Words that are never the first or last of a name.
const FILLER = new Set(
  `a an the my our your their his her its this that these those some any all every each me us we i you it
  is are was were be been am has have had do does did can could should would get got gets still yet already
  just now please too also again back out up off over on in at of with and or so as far there here then ever
  what whats who whos which when how much many show list find see view give tell look check search open
  new last latest recent recently most newest previous current currently full whole entire total amount worth
  customer customers client clients vendor supplier buyer buyers called named email address paypal account
  money order orders purchase payment payments transaction transactions invoice invoices refund
  made make sent send paid pay pays owe owes owed owing status details due saved card method file right
  addressed totaling totalling if whether biggest largest oldest`.split(/\s+/),
);

const PRONOUN = /\b(him|her|his|them|their|he|she|they)\b/i;
const BOUNDARY = new RegExp(
  `(${GAP}|[,;:()]|(?<=^|[\\s${GAP}])(?:for|to|from|by|because(?: of)?|since|about|regarding|re)(?=[\\s:${GAP}]|$))`,
  "i",
);
const CALENDAR = /^(January|February|March|April|May|June|July|August|(Sept|Nov|Dec)ember|October|Q\d)\b/;
const PURPOSE = /^(for|because|since|about|re)/;

type Phrase = { lead: string; words: string; core: string };

/** A message from which the grammar takes one part after another, until only names and filler are left. */
export class Sentence {
  readonly today: Day;
  private text: string;

  constructor(
    readonly whole: string,
    private readonly memory: Pick<Memory, "today" | "person">,
  ) {
    this.text = whole;
    this.today = memory.today;
  }

  /** Other words, said at the same point of the conversation. */
  saying(text: string): Sentence {
    return new Sentence(text, this.memory);
  }

  has(pattern: RegExp): boolean {
    return pattern.test(this.text);
  }

  take(pattern: RegExp): RegExpExecArray | undefined {
    const match = pattern.exec(this.text);
    if (!match?.[0]) return undefined;
    this.text = this.text.slice(0, match.index) + GAP + this.text.slice(match.index + match[0].length);
    return match;
  }

  /** Takes words that add nothing. */
  drop(...patterns: RegExp[]): this {
    for (const pattern of patterns) this.take(pattern);
    return this;
  }

  /** The first group that matched. */
  takeWords(pattern: RegExp): string | undefined {
    return this.take(pattern)?.slice(1).find(Boolean)?.trim();
  }

  takeFlag(pattern: RegExp): true | undefined {
    return this.take(pattern) && true;
  }

  takeEmail(): string | undefined {
    return this.takeWords(/<?([^\s<>()"',;:¦]+@[\p{L}\p{N}.-]*[\p{L}\p{N}])>?(?:'s)?/u);
  }

  /** Words in quotes, or all that follows "saying" or "note:". */
  takeQuote(): string | undefined {
    const lead = "(?:(?:with|and add) (?:an? |the )?)?(?:note|memo|message|reason)";
    return (
      this.takeWords(new RegExp(`(?:(?:${lead}|saying)[: ]*)?(?:"([^"]+)"|(?<!\\S)'(.+)'(?!\\w))`, "i")) ??
      this.takeWords(
        new RegExp(`\\b(?:${lead}(?::| saying| that says)|saying|(?:and )?tell \\w+ that):? (.+)`, "i"),
      )
    );
  }

  /** "INV-1042", "#1042", a PayPal id, or the number after a word such as "order". */
  takeId(nouns = "invoice|order|payment|transaction|hold|dispute|case|subscription"): string | undefined {
    const mixed = "(?=[\\w-]*\\d)(?=[\\w-]*[a-z])(?![a-z]{3}[\\d.]+\\b(?<=(?:usd|eur|gbp)[\\d.]+))";
    return this.takeWords(
      new RegExp(
        `\\b(?:${nouns}) (?:number |no\\.? |id )?#?([\\w-]*\\d[\\w-]*)(?![\\w.,]*\\d| ?(?:dollars|euros|usd|eur|%))|#([\\w-]+)|(?<![\\w$€£.,-])${mixed}([a-z][\\w-]{4,}|\\d[\\w-]{9,})`,
        "i",
      ),
    );
  }

  /** Ends the reading: who is meant, what it is for, and any words that had no place. */
  rest(): { who?: string; purpose?: string; unread?: string } {
    const phrases = this.phrases();
    const pronoun = phrases.some(({ lead, words }) => !PURPOSE.test(lead) && PRONOUN.test(words));
    const named = phrases.filter(({ core }) => core);
    // "An invoice for Acme" names a person, unless "him" or an address has done so already.
    const implied =
      (pronoun && this.memory.person) || (/@\w/.test(this.whole) && !/^\p{Lu}/u.test(named[0]?.core ?? ""));
    const continues = ({ lead, words }: Phrase, at: number) =>
      at > 0 && lead !== "" && /^(the|an?|my|our) \p{Ll}/u.test(words);
    const person =
      named.find((phrase, at) => !PURPOSE.test(phrase.lead) && !continues(phrase, at)) ??
      (implied
        ? undefined
        : (named.find(({ words }) => /^\p{Lu}/u.test(words) && !CALENDAR.test(words)) ?? named[0]));
    const others = named.filter((phrase) => phrase !== person);
    const start = others.findIndex(({ lead }) => PURPOSE.test(lead));
    // "for repairs to the kiln" is one purpose.
    const purpose = others.filter(({ lead }, at) => start >= 0 && at >= start && lead !== "");
    return {
      who: person?.core ?? (pronoun ? this.memory.person : undefined),
      purpose: purpose.map(({ lead, words }, at) => (at ? `${lead} ${words}` : words)).join(" ") || undefined,
      // A second sum of money is never part of a description.
      unread: others.find((phrase) => !purpose.includes(phrase) || /\p{Sc} ?\d/u.test(phrase.words))?.core,
    };
  }

  private phrases(): Phrase[] {
    const pieces = ["", ...this.text.split(BOUNDARY)];
    return pieces.flatMap((piece, at) => {
      if (at % 2 === 0) return [];
      const lead = (pieces[at - 1] ?? "").toLowerCase().replace(/[^a-z ]/g, "");
      const words = piece.trim().replace(/^(and|-) | (and|at|of|with|-)$/g, "");
      return [{ lead, words, core: withoutFiller(words) }];
    });
  }
}

function withoutFiller(text: string): string {
  const words = text.split(/\s+/).filter((word) => /[\p{L}\p{N}&]/u.test(word));
  const counts = (word: string) => {
    const plain = word.toLowerCase().replace(/['.!?]/g, "");
    return !FILLER.has(plain) && !PRONOUN.test(plain);
  };
  return words
    .slice(Math.max(0, words.findIndex(counts)), words.findLastIndex(counts) + 1)
    .join(" ")
    .replace(/'s?$|[!?]+$/i, "");
}
