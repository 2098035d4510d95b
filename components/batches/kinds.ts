import type { BatchKind } from "@/lib/shared/batches";

/** How the page speaks of each kind of list. */
export const KINDS: Record<BatchKind, { label: string; needs: string }> = {
  payout: { label: "Pay", needs: "Each row needs a vendor's name or email, and an amount." },
  invoice: {
    label: "Invoice",
    needs: "Each row needs an amount, and a customer's name or, for someone new, their email.",
  },
  refund: {
    label: "Refund",
    needs: "Each row needs a payment's id or order number, and an amount or the word “all”.",
  },
  tracking: {
    label: "Tracking",
    needs: "Each row needs a payment's id or order number, a carrier and a tracking number.",
  },
};
