/** Carriers whose code is the same in the Orders and Disputes APIs. Any other goes by name. */
const CODES = ["UPS", "USPS", "FEDEX", "DHL", "DPD", "GLS", "ROYAL_MAIL"];

/** The older tracking API has no code for GLS as a whole. */
export const TRACKER_CODES = CODES.filter((code) => code !== "GLS");

export type Parcel = { carrier: string; number: string };

const letters = (name: string) => name.toUpperCase().replace(/[\s._-]/g, "");

export const sameCarrier = (a: string, b: string) => letters(a) === letters(b);

export function wireCarrier(carrier: string, codes = CODES): { code: string; otherName?: string } {
  const code = codes.find((known) => sameCarrier(known, carrier));
  return code ? { code } : { code: "OTHER", otherName: carrier };
}

export function carrierName(code: string | undefined, otherName: string | undefined): string | undefined {
  return code === undefined || code === "OTHER" ? otherName : code.replaceAll("_", " ");
}

/** "UPS 1Z999AA1" */
export function describeParcel({ carrier, number }: Partial<Parcel>): string {
  return [carrier, number].filter(Boolean).join(" ");
}
