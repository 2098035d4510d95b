// For property tests, which work their figures out by none of the product's code.

export const ZONES = [
  "UTC",
  "America/Los_Angeles",
  "Europe/Berlin",
  "Asia/Kathmandu",
  "Pacific/Kiritimati",
  "Pacific/Pago_Pago",
  "America/Santiago",
];
const QUARTER_HOUR = 15 * 60_000;

export const dayIn = (at, timeZone) => new Date(at).toLocaleDateString("sv", { timeZone });
export const shifted = (day, days) =>
  new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);
export const minorOf = ({ value }) => Number(value.replace(".", ""));
export const byCurrency = (amounts) =>
  Object.fromEntries(
    amounts.map((each) => [each.currency, minorOf(each)]).filter(([, minor]) => minor !== 0),
  );

export function added(rows, figure) {
  const sums = {};
  for (const row of rows) sums[row.currency] = (sums[row.currency] ?? 0) + figure(row);
  return Object.fromEntries(Object.entries(sums).filter(([, minor]) => minor !== 0));
}

export function midnightOf(day, timeZone) {
  let at = Date.parse(day) - 60 * QUARTER_HOUR;
  while (dayIn(at, timeZone) < day) at += QUARTER_HOUR;
  return at;
}
