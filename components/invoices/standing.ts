import type { InvoiceDetail } from "@/lib/books/types";

export const isUnsent = ({ status }: InvoiceDetail) => status === "draft" || status === "scheduled";

export const isOwed = ({ status }: InvoiceDetail) => status === "unpaid" || status === "partially_paid";

export const isOpen = (invoice: InvoiceDetail) => isUnsent(invoice) || isOwed(invoice);
