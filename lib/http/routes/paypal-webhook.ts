import { handleWebhook } from "../../books/webhook";
import { captureLink } from "../../features/checkout/capture-links";
import { fail } from "../../shared/problem";
import { readBytes } from "../body";
import { openRoute } from "../route";

export const payPalWebhookRoute = openRoute({
  method: "POST",
  path: "/api/webhooks/paypal",
  summary: "Takes one of PayPal's signed events as a hint to read something again.",
  statuses: {
    400: "PayPal did not sign these bytes.",
    404: "PAYPAL_WEBHOOK_ID is not set.",
    503: "PayPal could not be asked about the signature. It sends the event again.",
  },
  async handle({ runtime, shop, request }) {
    const webhookId = runtime.settings.paypal?.webhookId;
    if (!webhookId) fail("not_found", "PayPal's webhooks are off. Set PAYPAL_WEBHOOK_ID to turn them on.");
    const event = await shop.paypal.webhooks.verify({
      webhookId,
      headers: request.headers,
      body: await readBytes(request),
    });
    if (!event) fail("invalid_signature", "PayPal did not sign this event.");
    await handleWebhook(shop, event);
    if (event.type === "CHECKOUT.ORDER.APPROVED" && event.resourceId)
      await captureLink(shop, event.resourceId);
    return { received: true };
  },
});
