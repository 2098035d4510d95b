import type { Action } from "../shared/action";
import type { AttentionItem } from "../shared/attention";
import type { Shop } from "../shop";
import type { Brief } from "./brief";

/** Every receiver gets these: an action waits for a Confirm, or for a person to look in PayPal. */
export const CARD_EVENTS = ["action.pending", "action.handed_over"] as const;

const ITEM_HEADINGS = {
  "action.failed": "Not sent",
  "dispute.opened": "New dispute",
  "deadline.near": "Deadline near",
  "schedule.missed": "A schedule needs you",
};

export type ItemEvent = keyof typeof ITEM_HEADINGS;

export const EVENTS = [
  ...CARD_EVENTS,
  ...(Object.keys(ITEM_HEADINGS) as ItemEvent[]),
  "brief.morning",
] as const;

export type NoticeEvent = (typeof EVENTS)[number];

export type Content =
  | { event: (typeof CARD_EVENTS)[number]; action: Action }
  | { event: ItemEvent; item: AttentionItem }
  | { event: "brief.morning"; brief: Brief };

export type Notice = { id: string; mode: Shop["mode"] } & Content;

export type Failure = { why: string; pauseMs?: number };

/** Somewhere that notices go. Each receiver's deliveries are recorded apart. */
export type Receiver = {
  name: "webhook" | "email";
  events: readonly NoticeEvent[];
  /** Longer than an attempt. If its server dies, another takes over after this. */
  claimMs: number;
  /** How long a card that somebody has on their screen is left to them. */
  patienceMs: number;
  deliver(notice: Notice, now: number): Promise<Failure | undefined>;
};

/** Only `heading` and `link` are our own words. Anyone may have written the rest. */
export type Message = {
  heading: string;
  summary: string;
  details: string[];
  link: { url: string; label: string; until?: string };
};

const SHOWN_CHARS = 500;
const SHOWN_LINES = 8;

/** A notice for people. Each text is one short line, so that none can pass for a line of ours. */
export function messageOf(notice: Notice): Message {
  const { heading, summary, details, link } = wordsOf(notice);
  return {
    heading: notice.mode === "live" ? heading : `[${notice.mode}] ${heading}`,
    summary: oneLine(summary),
    details: details.map(oneLine),
    link,
  };
}

function wordsOf(notice: Notice): Message {
  if ("item" in notice) {
    const { summary, url } = notice.item;
    return {
      heading: ITEM_HEADINGS[notice.event],
      summary,
      details: [],
      link: { url, label: "Open it in PayPilot" },
    };
  }
  if ("brief" in notice) {
    const { summary, lines, url } = notice.brief;
    return { heading: "Morning brief", summary, details: lines, link: { url, label: "Open PayPilot" } };
  }
  const { action } = notice;
  const { given } = action.approvals;
  const waiting = notice.event === "action.pending";
  const awaited = given.length > 0 ? "Waiting for a second approver" : "Waiting for approval";
  return {
    heading: waiting ? awaited : "Outcome unknown",
    summary: action.summary,
    details: [
      ...action.lines.slice(0, SHOWN_LINES).map(({ label, value }) => `${label}: ${value}`),
      `Asked by ${action.requested_by}`,
      ...given.map((name) => `Approved by ${name}`),
      ...action.warnings.map(({ message }) => `Warning: ${message}`),
      ...(action.unsettled ? [action.unsettled.look_for] : []),
    ],
    link: {
      url: action.approval_url,
      label: "Review it in PayPilot",
      until: waiting ? action.expires_at : undefined,
    },
  };
}

function oneLine(text: string): string {
  const letters = [...text.replace(/[\s\p{Cc}]+/gu, " ")];
  return letters.slice(0, SHOWN_CHARS).join("") + (letters.length > SHOWN_CHARS ? "…" : "");
}
