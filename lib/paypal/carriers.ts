/** Carriers whose code is the same in the Orders and Disputes APIs. Any other goes by name. */
const CODES = ["UPS", "USPS", "FEDEX", "DHL", "DPD", "GLS", "ROYAL_MAIL"];

export type Parcel = { carrier: string; number: string };

export function wireCarrier(carrier: string): { code: string; otherName?: string } {
  const letters = (name: string) => name.toUpperCase().replace(/[\s._-]/g, "");
  const code = CODES.find((known) => letters(known) === letters(carrier));
  return code ? { code } : { code: "OTHER", otherName: carrier };
}
