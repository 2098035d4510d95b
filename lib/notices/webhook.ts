import { createHmac } from "node:crypto";
import { SECOND_MS } from "../shared/time";
import { networkFetch } from "../system/network";
import { CARD_EVENTS, EVENTS, messageOf, type Notice, type NoticeEvent, type Receiver } from "./notice";

export type WebhookSettings = {
  url: string;
  format: "json" | "slack";
  secret?: string;
  events?: NoticeEvent[];
};

const DEADLINE_MS = 10 * SECOND_MS;

export function webhookReceiver(webhook: WebhookSettings): Receiver {
  // A program may take any event for one that it knows, so it gets only those that were asked for.
  const { events = webhook.format === "slack" ? EVENTS : [] } = webhook;
  return {
    name: "webhook",
    events: [...CARD_EVENTS, ...events],
    claimMs: 3 * DEADLINE_MS,
    patienceMs: 0,
    async deliver(notice, now) {
      // A stop does not cut an attempt short, or it would be announced again after the restart.
      const signal = AbortSignal.timeout(DEADLINE_MS);
      const request = new Request(webhook.url, { ...requestOf(webhook, notice, now), signal });
      try {
        const { ok, status, headers, body } = await networkFetch(request);
        await body?.cancel().catch(() => {});
        return ok
          ? undefined
          : { why: `HTTP ${status}`, pauseMs: Number(headers.get("retry-after")) * SECOND_MS };
      } catch (error) {
        const { code, cause } = error as { code?: string; cause?: { code?: string } };
        return {
          why: request.signal.aborted ? "no answer in time" : (code ?? cause?.code ?? "no connection"),
        };
      }
    },
  };
}

/** Each attempt is signed afresh, so that old ones can be refused. */
export function requestOf(webhook: WebhookSettings, notice: Notice, now: number): RequestInit {
  const body = JSON.stringify(webhook.format === "slack" ? slackMessage(notice) : notice);
  const headers = new Headers({ "content-type": "application/json", "user-agent": "PayPilot" });
  if (webhook.secret) {
    const time = Math.floor(now / SECOND_MS);
    const signature = createHmac("sha256", webhook.secret).update(`${time}.${body}`).digest("hex");
    headers.set("paypilot-signature", `t=${time},v1=${signature}`);
  }
  return { method: "POST", headers, body, redirect: "manual" };
}

/** Only our own words and link are markup. Whatever a person or a model wrote goes in as plain text. */
function slackMessage(notice: Notice) {
  const { heading, summary, details, link } = messageOf(notice);
  const until =
    link.until &&
    ` by <!date^${Math.floor(Date.parse(link.until) / SECOND_MS)}^{date_short_pretty} {time}|${link.until}>`;
  return {
    text: escaped(`${heading}: ${summary}`),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: "section", text: markup(`*${heading}*`) },
      { type: "section", text: plain(summary) },
      ...details.map((detail) => ({ type: "context", elements: [plain(detail)] })),
      { type: "section", text: markup(`<${escaped(link.url)}|${link.label}>${until ?? ""}`) },
    ],
  };
}

const markup = (text: string) => ({ type: "mrkdwn", text, verbatim: true });

const plain = (text: string) => ({ type: "plain_text", text: escaped(text), emoji: false });

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
