import type { ActionStatus, Card } from "./action";
import type { Amount } from "./money";
import type { Day } from "./time";

/** Each interval that is offered, and how it is said. */
export const INTERVALS = {
  week: "every week",
  two_weeks: "every two weeks",
  month: "every month",
  quarter: "every quarter",
  year: "every year",
} as const;

export type Interval = keyof typeof INTERVALS;

export const MOST_PAYOUTS = 60;

export type ScheduleKind = "invoice" | "payout" | "chase";

export type ScheduleStatus = "active" | "paused" | "ended";

/** What paused a series, and how that is said. */
export const PAUSE_REASONS = {
  asked: "It was paused on request.",
  failures: "Two in a row could not be sent.",
  key_revoked: "The key that approved it was revoked.",
  unreadable: "PayPal's invoices could not be read for three days.",
  restore: "A backup was restored.",
  altered: "What is stored is not what was approved, so it can only be stopped.",
} as const;

export type PauseReason = keyof typeof PAUSE_REASONS;

/** `released` is on its way to PayPal. */
export type OccurrenceStatus = "released" | "sent" | "skipped" | "held" | "missed" | "failed";

/** These stay listed until a person sends or skips them. */
export const NEEDS_A_PERSON: OccurrenceStatus[] = ["held", "missed", "failed"];

export type Schedule = {
  schedule_id: string;
  kind: ScheduleKind;
  summary: string;
  counterparty: string;
  status: ScheduleStatus;
  /** Null unless it is active. A chase has one only while an unpaid invoice has a step to come. */
  next_date: Day | null;
  /** Of one occurrence. */
  amount: Amount | null;
  paused_because?: string;
  url: string;
};

export type Occurrence = {
  schedule_id: string;
  date: Day;
  /** The number of the invoice that a reminder is about. */
  invoice?: string;
  summary: string;
  status: OccurrenceStatus;
  reason?: string;
  /** Its latest action. */
  action?: { action_id: string; status: ActionStatus };
};

/** What `schedule_list` gives. */
export type ScheduleList = {
  count: number;
  schedules: Schedule[];
  next_page?: number;
  unsent_count: number;
  unsent: Occurrence[];
  as_of: string;
};

export type Upcoming = Pick<Occurrence, "schedule_id" | "date" | "invoice" | "summary"> &
  Pick<Card, "direction" | "amount">;

export type ScheduleOverview = {
  today: Day;
  schedules: Schedule[];
  count: number;
  next?: number;
  /** The next 30 days. The totals are of all `count`, though only the first are listed. */
  upcoming: { until: Day; count: number; rows: Upcoming[]; in: Amount[]; out: Amount[] };
  open: Occurrence[];
  snoozed: { invoice: string; customer: string; until: Day }[];
};

export type ScheduleDetail = Schedule &
  Pick<Card, "lines" | "table"> & {
    approved_by: string[];
    /** The card that approved it last. */
    action_id: string | null;
    /** What `schedule_change` can edit, as it stands. */
    editable: {
      amount?: string;
      every?: Interval;
      start_date?: Day;
      times?: number;
      due_in_days?: number;
      after_days?: number[];
      except?: string[];
    };
    history: Occurrence[];
    next?: number;
  };
