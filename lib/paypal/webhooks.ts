import { z } from "zod";
import { PayPalError } from "./errors";
import type { Sender } from "./sender";
import { identifier, maybe, text } from "./wire";

/** A hint that something changed. What changed is then read from PayPal. */
export type WebhookEvent = {
  id: string;
  type: string;
  resourceType?: string;
  resourceId?: string;
  resource: Record<string, unknown>;
};

const event = z
  .object({
    id: identifier,
    event_type: identifier,
    resource_type: text,
    resource: maybe(z.record(z.string(), z.unknown())),
  })
  .transform(({ id, event_type, resource_type, resource = {} }): WebhookEvent => {
    return {
      id,
      type: event_type,
      resourceType: resource_type,
      resourceId: resourceId.parse(resource),
      resource,
    };
  });

const resourceId = z
  .object({
    id: text,
    dispute_id: text,
    payout_item_id: text,
    invoice: maybe(z.object({ id: text })),
    batch_header: maybe(z.object({ payout_batch_id: text })),
  })
  .transform(
    (ids) =>
      ids.id ?? ids.invoice?.id ?? ids.dispute_id ?? ids.payout_item_id ?? ids.batch_header?.payout_batch_id,
  );

const SIGNATURE_FIELDS = [
  "auth_algo",
  "cert_url",
  "transmission_id",
  "transmission_sig",
  "transmission_time",
];

type Delivery = { webhookId: string; headers: Headers; body: Uint8Array };

export function webhookReads({ read }: Sender) {
  return {
    /** The event, if PayPal says that it signed these very bytes. Throws if PayPal cannot be asked. */
    async verify({ webhookId, headers, body }: Delivery): Promise<WebhookEvent | undefined> {
      const signature = SIGNATURE_FIELDS.map((field) => [
        field,
        headers.get(`paypal-${field.replace("_", "-")}`),
      ]);
      const parsed = parseEvent(body);
      if (!parsed || signature.some(([, value]) => !value)) return undefined;

      // The signature covers the bytes, so they go in untouched. Having parsed as one JSON object,
      // they cannot close the envelope and add fields to it.
      const envelope = JSON.stringify({ ...Object.fromEntries(signature), webhook_id: webhookId });
      const parts = [`${envelope.slice(0, -1)},"webhook_event":`, new Uint8Array(body), "}"];
      try {
        const { verification_status } = await read({
          noun: "webhook",
          method: "POST",
          path: "/v1/notifications/verify-webhook-signature",
          body: new Blob(parts, { type: "application/json" }),
          reply: z.object({ verification_status: z.string() }),
        });
        return verification_status === "SUCCESS" ? parsed : undefined;
      } catch (error) {
        if (error instanceof PayPalError && error.code === "paypal_refused" && error.status === 400)
          return undefined;
        throw error;
      }
    },
  };
}

function parseEvent(body: Uint8Array): WebhookEvent | undefined {
  try {
    return event.parse(JSON.parse(new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(body)));
  } catch {
    return undefined;
  }
}
