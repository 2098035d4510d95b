import { and, type Column, like, type SQL, sql } from "drizzle-orm";
import { foldName, isUnspaced, joinedForms, withoutArticle } from "../shared/names";
import { plainText } from "../shared/text";

// Text is folded once, as it is stored. Folding leaves no % or _, so no search can be a pattern.

// PostgreSQL refuses to index much more, and no id, address or reference of PayPal's is as long.
const MAX_KEY_LENGTH = 255;
const MAX_NAME_LENGTH = 40;

/** What a row is found by. */
export function wordsOf(...texts: (string | undefined)[]): string {
  const joined = texts.flatMap((text = "") =>
    text.length <= MAX_NAME_LENGTH && isUnspaced(text) ? joinedForms(foldName(text)) : [],
  );
  return ` ${[foldName(texts.join(" ")), ...joined].join(" ")} `;
}

/** Each typed word is somewhere in the column or, with `whole`, is one of its words. */
export function hasWords(column: Column, typed: string, { whole = false } = {}): SQL | undefined {
  const folded = withoutArticle(typed);
  if (folded === "") return sql`1 = 0`;
  return and(
    ...folded
      .split(" ")
      .map((word) => like(column, whole && !isUnspaced(word) ? `% ${word} %` : `%${word}%`)),
  );
}

/** `hasWords`, for rows that are already in memory. */
export function wordsTest(typed: string): (words: string) => boolean {
  const folded = withoutArticle(typed);
  if (folded === "") return () => false;
  const wanted = folded.split(" ");
  return (words) => wanted.every((word) => words.includes(word));
}

/** A number, reference or address as it is stored for an exact match. */
export function keyOf(text: string): string {
  return plainText(text.slice(0, MAX_KEY_LENGTH)).trim().toLowerCase();
}

/** The keys that something typed can mean: "#1042" is also "1042". */
export function keysOf(typed: string): string[] {
  const bare = keyOf(typed)
    .replace(/^(invoice|order)\s+/, "")
    .replace(/^#\s*/, "");
  return [keyOf(typed), bare, `#${bare}`];
}
