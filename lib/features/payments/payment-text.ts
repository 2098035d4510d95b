import type { OutsideFields } from "@/lib/engine/outside-text";

/** What outsiders wrote in a payment, whether it is listed or looked up. */
export const PAYMENT_TEXT: OutsideFields = {
  by: ["name", "contact", "email"],
  notes: ["note", "message"],
  other: ["item", "reference"],
  ids: ["id", "payment_id"],
  ownNotesIn: ["sent", "refund"],
};
