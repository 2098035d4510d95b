// Only words that no other verb is one slip away from: "charge" is left out because of "change".
const KEY_WORDS =
  "invoice invoices refund refunds remind overdue unpaid balance payment payments dispute disputes customers subscription capture".split(
    " ",
  );

/** The clause with its key words put right, where each was one slip of the finger away. */
export function respell(clause: string): string {
  return clause.replace(/\bpayed\b/gi, "paid").replace(/\b[a-z]{5,}\b/gi, (typed, at: number) => {
    const word = typed.toLowerCase();
    const isName = at > 0 && typed !== word;
    if (isName || KEY_WORDS.includes(word)) return typed;
    return KEY_WORDS.find((key) => oneSlipApart(word, key)) ?? typed;
  });
}

/** One letter missing, added or wrong, or two swapped. */
function oneSlipApart(typed: string, key: string): boolean {
  let at = 0;
  while (at < key.length && typed[at] === key[at]) at++;
  const [left, wanted] = [typed.slice(at), key.slice(at)];
  const swapped = left.charAt(1) + left.charAt(0) + left.slice(2);
  return [left, left.slice(1)].includes(wanted.slice(1)) || [left.slice(1), swapped].includes(wanted);
}
