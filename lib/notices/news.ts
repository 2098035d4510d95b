import { Temporal } from "temporal-polyfill";
import { failures } from "../features/attention/from-actions";
import { disputesAndHolds } from "../features/attention/from-books";
import { missedOccurrences } from "../features/attention/from-schedules";
import type { AttentionItem } from "../shared/attention";
import { DAY_MS } from "../shared/time";
import type { Shop } from "../shop";
import { briefOf } from "./brief";
import { deliverOnce, type News, stillDue } from "./deliver";
import type { ItemEvent, NoticeEvent, Receiver } from "./notice";

/** Turning notices on sends no backlog. What is older is in the brief. */
const NEW_FOR_MS = 7 * DAY_MS;
const DEADLINE_NEAR_MS = 3 * DAY_MS;
/** It starts an hour before the day's schedules run, so that there is time to pause one. */
const MORNING = { from: 8, until: 12 };

/** The worker's round: announces what has newly come to need a person, and the morning's brief. */
export async function announceNews(shop: Shop, receiver: Receiver, signal: AbortSignal): Promise<void> {
  const wanted = (await newsOf(shop)).filter(({ event }) => receiver.events.includes(event));
  for (const news of await stillDue(shop, receiver, wanted)) {
    if (signal.aborted || (await deliverOnce(shop, receiver, news)) === "pause") return;
  }
}

async function newsOf(shop: Shop): Promise<(News & { event: NoticeEvent })[]> {
  const now = shop.now();
  const isNew = ({ since }: AttentionItem) => !since || now - Date.parse(since) < NEW_FOR_MS;
  const isNear = ({ deadline = "" }: AttentionItem) =>
    Date.parse(deadline) > now && Date.parse(deadline) - now <= DEADLINE_NEAR_MS;
  const about = (event: ItemEvent, item: AttentionItem, key: string = event) => ({
    event,
    subject: item.id,
    key,
    content: async () => ({ event, item }),
  });
  const open = await disputesAndHolds(shop);
  return [
    ...(await failures(shop)).items.filter(isNew).map((item) => about("action.failed", item)),
    ...(await missedOccurrences(shop)).items.filter(isNew).map((item) => about("schedule.missed", item)),
    ...open
      .filter((item) => item.kind === "dispute" && isNew(item))
      .map((item) => about("dispute.opened", item)),
    // A dispute that moves on has a new deadline, and so a new notice.
    ...open.filter(isNear).map((item) => about("deadline.near", item, `deadline.near:${item.deadline}`)),
    ...morningBrief(shop),
  ];
}

function morningBrief(shop: Shop) {
  const local = Temporal.Instant.fromEpochMilliseconds(shop.now()).toZonedDateTimeISO(shop.timeZone);
  if (local.hour < MORNING.from || local.hour >= MORNING.until) return [];
  const [event, date] = ["brief.morning" as const, local.toPlainDate().toString()];
  const content = async () => ({ event, brief: await briefOf(shop, date) });
  return [{ event, subject: shop.account, key: `${event}:${date}`, content }];
}
