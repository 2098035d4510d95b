import { eq } from "drizzle-orm";
import { actions, schedules } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Operation, Outcome, PreparedPlan, Release } from "@/lib/engine/operation";
import { ownChange } from "@/lib/engine/own-change";
import { fail } from "@/lib/shared/problem";
import { formatDay } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { firstNotDue, isTooLate } from "../calendar";
import { outlookOf, siblingsOf, targetOf, warningsFor } from "../outlook";
import { findSchedule, loadSchedule, type ScheduleRow, sealOf, stopUnsent, updateSchedule } from "../rows";
import { termsSchema } from "../terms";
import { cardOf, counterpartyOf, nextDatesOf, type Outlook, summaryOf, totalOf } from "../words";

/** A Confirm of all that a series has still to do: a new one, or one that is changed or resumed. */
export type ApprovalPlan = Outlook & {
  existing?: Pick<ScheduleRow, "id" | "seal" | "summary" | "status" | "nextDay"> & { resume: boolean };
};

export const approveSchedule: Operation<ApprovalPlan> = ownChange({
  kind: "schedule_approve",
  waits: () => true,

  series({ terms, ...outlook }) {
    if (terms.kind !== "payout") return undefined;
    const { vendor, amount, deal } = terms;
    const total = totalOf(terms, outlook);
    if (!total) throw new Error("A series of payouts has no end.");
    return { each: { kind: "payout", vendor, amount, deal }, total };
  },

  card(plan, { timeZone }) {
    const card = cardOf(plan, timeZone);
    const { existing } = plan;
    if (!existing) return card;
    const unchanged = existing.summary === summaryOf(plan.terms);
    const lines = [
      ...(unchanged ? [] : [{ label: "In place of", value: existing.summary }]),
      ...card.lines,
      ...(existing.status === "paused" && !existing.resume
        ? [{ label: "Status", value: "It stays paused" }]
        : []),
    ];
    const verb = existing.resume && existing.status === "paused" ? "Resume" : "Change to";
    return { ...card, summary: `${verb}: ${card.summary}`, lines };
  },

  whyStale: (shop, plan) => shop.store.read((q) => whyStale(q, shop, plan)),

  async redraw(shop, plan) {
    const why = await shop.store.read((q) => whyStale(q, shop, plan));
    if (why) fail("stale", `${why} Ask for it anew.`);
    const { terms, from, existing } = plan;
    return planApproval(shop, terms, terms.kind === "chase" ? firstNotDue(shop) : from, existing);
  },

  async stillRepeats({ shop, requestId }, { existing }) {
    const actionId = requestId.replace("paypilot-", "act_");
    const row = await shop.store.read((q) => findSchedule(q, shop, existing?.id ?? scheduleIdOf(actionId)));
    const waitsToResume = existing?.resume && row?.status === "paused";
    // One that ran at once, and so has ended, is still what a retry asks for.
    return row?.actionId === actionId && !waitsToResume && row.stoppedAt === null;
  },

  async apply(release, plan) {
    const { tx, shop, by } = release;
    const why = await whyStale(tx.q, shop, plan);
    if (why) return { status: "failed", error: { code: "stale", message: `${why} Nothing was changed.` } };
    const row = await (plan.existing
      ? change(release, plan, plan.existing)
      : startSchedule(release, scheduleIdOf(release.actionId), plan));
    await tx.log({
      event: "schedule.approved",
      actor: by,
      actionId: release.actionId,
      summary: `${row.approvers.join(" and ")} approved the schedule: ${row.summary}.`,
      details: { schedule_id: row.id, terms: plan.terms },
    });
    return approved(row, plan);
  },
});

export async function planApproval(
  shop: Shop,
  terms: ApprovalPlan["terms"],
  from: string,
  existing?: ApprovalPlan["existing"],
): Promise<PreparedPlan<ApprovalPlan>> {
  const plan = { ...(await outlookOf(shop, terms, from, existing?.id)), existing };
  if (terms.kind !== "chase" && nextDatesOf(plan).length === 0)
    fail("nothing_to_do", "This schedule has no date left.");
  return { plan, warnings: await warningsFor(shop, terms, existing?.id) };
}

export function asExisting({ id, seal, summary, status, nextDay }: ScheduleRow, resume: boolean) {
  return { id, seal, summary, status, nextDay, resume };
}

const scheduleIdOf = (actionId: string) => actionId.replace("act_", "sch_");

async function whyStale(q: Queries, shop: Shop, { terms, from, existing }: ApprovalPlan) {
  const isChase = terms.kind === "chase";
  if (!existing) {
    if (isChase)
      return (await siblingsOf(q, shop, terms)).length > 0 ? "Chasing has been turned on since." : undefined;
    return isTooLate(shop, from) ? `Its first day, ${formatDay(from)}, has passed.` : undefined;
  }
  const row = await loadSchedule(q, shop, existing.id);
  if (row.seal !== existing.seal) return "The schedule has been changed, paused or stopped since.";
  return isChase || row.nextDay === existing.nextDay
    ? undefined
    : "One of its days has been dealt with since.";
}

type Approval = Pick<Release, "tx" | "shop" | "approvers"> & { actionId: string | null };

function approvalColumns({ actionId, approvers }: Approval, { terms }: Pick<Outlook, "terms">) {
  const [first, second] = approvers;
  if (!first) throw new Error("A schedule was released without an approver.");
  return {
    terms: termsSchema.parse(terms),
    summary: summaryOf(terms),
    counterparty: counterpartyOf(terms),
    target: targetOf(terms),
    approverId: first.id,
    secondApproverId: second?.id ?? null,
    approvers: approvers.map(({ name }) => name),
    actionId,
    failures: 0,
    triedAt: null,
  };
}

export async function startSchedule(
  approval: Approval,
  id: string,
  plan: Pick<Outlook, "terms" | "from">,
): Promise<ScheduleRow> {
  const { tx, shop } = approval;
  const row = {
    ...approvalColumns(approval, plan),
    id,
    account: shop.account,
    kind: plan.terms.kind,
    status: "active" as const,
    createdAt: shop.now(),
    // A chase begins with the next 09:00, so that it sends no backlog.
    nextDay: plan.terms.kind === "chase" ? firstNotDue(shop) : plan.from,
    pauseReason: null,
    pausedAt: null,
    resumedFrom: null,
    restoredAt: null,
    stoppedAt: null,
  };
  const sealed = { ...row, seal: sealOf(shop, row) };
  await tx.q.insert(schedules).values(sealed);
  return sealed;
}

async function change(
  release: Release,
  plan: ApprovalPlan,
  { id, resume }: NonNullable<ApprovalPlan["existing"]>,
) {
  const { tx, shop, by } = release;
  const row = await loadSchedule(tx.q, shop, id);
  const resumes = resume && row.status === "paused";
  if (!resumes) await stopUnsent(tx, shop, eq(actions.scheduleId, id), by, "Its schedule was changed.");
  // The worker has yet to list the days of a pause, so their place is kept.
  const keepsPlace = resumes || plan.terms.kind === "chase";
  return updateSchedule(tx, shop, row, {
    ...approvalColumns(release, plan),
    ...(resumes && { status: "active", resumedFrom: firstNotDue(shop) }),
    ...(!keepsPlace && { nextDay: nextDatesOf(plan)[0] }),
    // A day that is named anew was approved, though it lie within an earlier pause.
    ...(!keepsPlace && row.status === "active" && plan.from !== row.nextDay && { resumedFrom: null }),
  });
}

function approved({ id, status, resumedFrom }: ScheduleRow, plan: ApprovalPlan): Outcome {
  const dates = status === "paused" ? [] : nextDatesOf(plan).filter((day) => day >= (resumedFrom ?? ""));
  const next = dates[0] ? ` Its next date is ${formatDay(dates[0])}.` : "";
  return {
    status: "succeeded",
    message:
      status === "paused" ? "The schedule is changed, and still paused." : `The schedule is on.${next}`,
    result: { schedule_id: id, next_dates: dates },
  };
}
