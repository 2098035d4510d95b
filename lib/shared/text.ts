// Controls, which PostgreSQL or a terminal would choke on, and the marks that reorder text on a card.
const UNPRINTABLE = /(?![\n\t])\p{Cc}|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text that any database gives back unchanged, and that reads on screen in the order it was written. */
export function plainText(text: string): string {
  return text.toWellFormed().replace(UNPRINTABLE, "");
}

export function clip(text: string, most: number): string {
  return plainText(text.length > most ? `${text.slice(0, most)}…` : text);
}
