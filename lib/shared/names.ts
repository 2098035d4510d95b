// Letters that Unicode does not decompose into a base letter and an accent.
const PLAIN: Record<string, string> = { ø: "o", ł: "l", ß: "ss", æ: "ae", œ: "oe", đ: "d", þ: "th", ı: "i" };

/** Text without case or accents. */
export function foldLetters(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[øłßæœđþı]/g, (letter) => PLAIN[letter] ?? letter)
    .replace(/[\u0300-\u036f]/g, "");
}

/** A name as it is compared: without case, accents or punctuation. "Søren O'Neil" is "soren oneil". */
export function foldName(name: string): string {
  return foldLetters(name)
    .replace(/['’.]/g, "")
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, " ")
    .trim();
}

/** Whether every word of `typed` is a word of `name`: "john" fits "John Reyes" and not "Johnson". */
export function fitsName(typed: string, name: string): boolean {
  const [wanted, whole] = [foldName(typed), foldName(name)];
  if (wanted === "") return false;
  // Only before a whole name: "the Mill" may be someone new, and must not fit "Mill Lane Bakery".
  if (withoutArticle(typed) === whole) return true;
  const words = whole.split(" ");
  if (wanted.split(" ").every((word) => words.includes(word))) return true;
  if (!isUnspaced(wanted)) return false;
  // Written as one word, such a name can still be called by the family name that starts it.
  if (words.length === 1 && wanted.length > 1 && whole.startsWith(wanted)) return true;
  return joinedForms(wanted).some((form) => joinedForms(whole).includes(form));
}

/** Whether one is the other, or a shorter form of it: "Noor Haddad" and "Noor A. Haddad". */
export function sameName(a: string, b: string): boolean {
  return a === b || fitsName(a, b) || fitsName(b, a);
}

/** Chinese, Japanese and Korean names are written with or without a space. */
export function isUnspaced(text: string): boolean {
  return /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u.test(text);
}

/** A folded name as one word, in both orders, since PayPal can put the family name last. */
export function joinedForms(folded: string): string[] {
  const words = folded.split(" ");
  return [words.join(""), words.toReversed().join("")];
}

/** A folded name without the "the" that a sentence puts before it. */
export function withoutArticle(name: string): string {
  return foldName(name).replace(/^the /, "");
}

/** A bill or order number as it is compared: "INV-1001", "inv 1001" and "#INV1001" are one. */
export function foldReference(reference: string): string {
  const parts = foldName(reference.replaceAll(".", " ")).match(/\p{N}+|[\p{L}\p{M}]+/gu);
  return parts?.join(" ") ?? reference;
}
