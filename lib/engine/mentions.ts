import type { Money } from "../shared/money";
import { foldName, foldReference, isUnspaced } from "../shared/names";
import { type Figures, figuresIn, minorOf, ONE, valueOfDecimal } from "./wording/figures";

const WORD_BREAK = /[\s<>()[\]"“”,;:]+/;
// Letters of a script that has no spaces also end an address.
const ADDRESS = /^[\w.!#$%&'*+/=?^`{|}~\p{sc=Latin}-]+@[\p{sc=Latin}\d.-]*[\p{sc=Latin}\d]/u;
const CONTACT = /\p{L}\.\p{L}{2}|\d{7}/u;

const EVERYDAY_WORDS = new Set(
  `a all an and any bill charge check deal do for go handle him her how in invoice is it last link mark may me
  my new no note now of ok on one order out pay payment payments please refund see send show sort thanks that
  the them this to up what who will with yes you`.split(/\s+/),
);

const withoutPossessive = (text: string) => foldName(text.replace(/['’]s\b/gi, ""));
const squashed = (text: string) => foldName(text).replaceAll(" ", "");

/**
 * What a text mentions: by value and by whole words, never as a substring. Each way of reading it is
 * worked out once, in time that grows only with its length, since an outsider may have written it.
 */
export class Wording {
  readonly text: string;
  private readonly forms = new Map<string, unknown>();

  constructor(text: string) {
    this.text = text;
  }

  private once<Form>(name: string, make: () => Form): Form {
    if (!this.forms.has(name)) this.forms.set(name, make());
    return this.forms.get(name) as Form;
  }

  private get tokens(): string[] {
    return this.once("tokens", () => this.text.normalize("NFKC").split(WORD_BREAK));
  }

  get numbers(): Figures {
    return this.once("numbers", () => figuresIn(this.text));
  }

  /** Folded, and without its addresses. */
  get words(): string {
    return this.once("words", () =>
      withoutPossessive(this.tokens.filter((token) => !token.includes("@")).join(" ")),
    );
  }

  /** Its addresses, links and long numbers: what could send a reader or their money elsewhere. */
  get contacts(): Set<string> {
    return this.once(
      "contacts",
      () => new Set(this.tokens.filter((token) => CONTACT.test(token)).map(squashed)),
    );
  }

  /** "1,250" mentions 1250.00. "190", "90 days", "INV-90" and "€90" do not mention $90. */
  hasAmount({ minor, currency }: Money): boolean {
    const amounts = () => new Set(this.numbers.figures.map((figure) => minorOf(figure, currency)));
    return this.once(currency, amounts).has(Math.abs(minor));
  }

  hasQuantity(quantity: string): boolean {
    const wanted = valueOfDecimal(quantity) ?? Number.NaN;
    const { figures, shares } = this.numbers;
    return (
      figures.some(({ value }) => value === wanted) ||
      shares.some(({ part, whole }) => part * ONE === wanted * whole)
    );
  }

  hasPercent(percent: string): boolean {
    const wanted = valueOfDecimal(percent) ?? Number.NaN;
    return this.numbers.shares.some(({ part, whole }) => part * 100 * ONE === wanted * whole);
  }

  /** "Refund John's order" mentions John, and not Johnson. */
  hasName(name: string): boolean {
    const wanted = withoutPossessive(name);
    if (isUnspaced(wanted)) return this.hasCode(wanted);
    return wanted !== "" && this.once("padded", () => ` ${this.words} `).includes(` ${wanted} `);
  }

  /** "Refund Bill" calls someone Bill, and "Bill Acme" does not. A buyer can also call themselves Please. */
  callsBy(name: string): boolean {
    if (!this.hasName(name)) return false;
    if (
      !foldName(name)
        .split(" ")
        .every((word) => EVERYDAY_WORDS.has(word))
    )
      return true;
    const midSentence = () => new Wording(this.text.replace(/(^|[.!?\n]) ?\p{L}+/gu, "$1"));
    return this.once("mid-sentence", midSentence).hasProperName(name);
  }

  /** With its capital, so that "a lovely glaze" does not name Glaze Works. */
  hasProperName(name: string): boolean {
    const capitals = () => new Wording(this.tokens.filter((token) => !/^\p{Ll}/u.test(token)).join(" "));
    return this.once("capitals", capitals).hasName(name);
  }

  hasEmail(email: string): boolean {
    const addresses = () =>
      new Set(
        this.tokens.map((token) =>
          ADDRESS.exec(token.replace(/^[^\w\p{sc=Latin}]+/u, ""))?.[0].toLowerCase(),
        ),
      );
    const wanted = email.toLowerCase();
    // One in another script is looked for as it stands.
    if (ADDRESS.exec(wanted)?.[0] !== wanted) return this.text.toLowerCase().includes(wanted);
    return this.once("addresses", addresses).has(wanted);
  }

  hasReference(reference: string): boolean {
    return this.once("references", () => ` ${foldReference(this.text)} `).includes(
      ` ${foldReference(reference)} `,
    );
  }

  /** A tracking number, however it is grouped. */
  hasCode(code: string): boolean {
    const wanted = squashed(code);
    return wanted !== "" && this.once("squashed", () => squashed(this.text)).includes(wanted);
  }
}
