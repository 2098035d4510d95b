import { actionCancel } from "./actions/action-cancel";
import { invoiceCancel } from "./invoices/invoice-cancel";
import { invoiceCreate } from "./invoices/invoice-create";
import { invoiceMarkPaid } from "./invoices/invoice-mark-paid";
import { invoiceRemind } from "./invoices/invoice-remind";
import { invoiceSend } from "./invoices/invoice-send";
import { invoiceUpdate } from "./invoices/invoice-update";
import type { Tool } from "./tool";

/** Every tool. Chat, MCP, the HTTP API and its description all derive from this list. */
export const TOOLS: Tool[] = [
  invoiceCreate,
  invoiceUpdate,
  invoiceSend,
  invoiceRemind,
  invoiceCancel,
  invoiceMarkPaid,
  actionCancel,
];
