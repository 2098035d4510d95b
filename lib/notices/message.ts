import { createHmac } from "node:crypto";
import type { Action } from "../shared/action";
import { SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";

export type WebhookSettings = { url: string; format: "json" | "slack"; secret?: string };

/** An action waits for a Confirm, or for a person to look in PayPal and record what became of it. */
export type NoticeEvent = "action.pending" | "action.handed_over";

export type Notice = { id: string; event: NoticeEvent; mode: Shop["mode"]; action: Action };

// Slack refuses a text of over 3,000 characters, and escaping can make one five times as long.
const SHOWN_CHARS = 500;
const SHOWN_LINES = 8;

/** The request that announces `notice`. Each attempt is signed afresh, so that old ones can be refused. */
export function messageOf(webhook: WebhookSettings, notice: Notice, now: number): RequestInit {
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
function slackMessage({ event, mode, action }: Notice) {
  const waiting = event === "action.pending";
  const { given } = action.approvals;
  const awaited = given.length > 0 ? "Waiting for a second approver" : "Waiting for approval";
  const heading = `${mode === "live" ? "" : `[${mode}] `}${waiting ? awaited : "Outcome unknown"}`;
  const details = [
    ...action.lines.slice(0, SHOWN_LINES).map(({ label, value }) => `${label}: ${value}`),
    `Asked by ${action.requested_by}`,
    ...given.map((name) => `Approved by ${name}`),
    ...action.warnings.map(({ message }) => `Warning: ${message}`),
    ...(action.unsettled ? [action.unsettled.look_for] : []),
  ];
  const expiry = Math.floor(Date.parse(action.expires_at) / SECOND_MS);
  const until = waiting ? ` by <!date^${expiry}^{date_short_pretty} {time}|${action.expires_at}>` : "";
  return {
    text: escaped(`${heading}: ${action.summary}`),
    mrkdwn: false,
    unfurl_links: false,
    unfurl_media: false,
    blocks: [
      { type: "section", text: markup(`*${heading}*`) },
      { type: "section", text: plain(action.summary) },
      ...details.map((detail) => ({ type: "context", elements: [plain(detail)] })),
      { type: "section", text: markup(`<${action.approval_url}|Review it in PayPilot>${until}`) },
    ],
  };
}

const markup = (text: string) => ({ type: "mrkdwn", text, verbatim: true });

const plain = (text: string) => ({ type: "plain_text", text: escaped(text), emoji: false });

function escaped(text: string): string {
  const letters = [...text.replace(/\s+/g, " ")];
  const shown = letters.slice(0, SHOWN_CHARS).join("") + (letters.length > SHOWN_CHARS ? "…" : "");
  return shown.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
