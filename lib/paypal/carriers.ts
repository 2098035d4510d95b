/** Carriers whose code is the same in the Orders and Disputes APIs. Any other goes by name. */
const CODES = ["UPS", "USPS", "FEDEX", "DHL", "DPD", "GLS", "ROYAL_MAIL"];

/** The older tracking API has no code for GLS as a whole. */
export const TRACKER_CODES = CODES.filter((code) => code !== "GLS");

export type Parcel = { carrier: string; number: string };

export function wireCarrier(carrier: string, codes = CODES): { code: string; otherName?: string } {
  const letters = (name: string) => name.toUpperCase().replace(/[\s._-]/g, "");
  const code = codes.find((known) => letters(known) === letters(carrier));
  return code ? { code } : { code: "OTHER", otherName: carrier };
}
