import { DAY_MS, dayOf, formatDay, HOUR_MS, iso, MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { useNow, useSession } from "../data/session";

function formatMoment(at: string, timeZone: string): string {
  return new Date(at).toLocaleString("en-US", { dateStyle: "medium", timeStyle: "short", timeZone });
}

/** Stored text can be anything, as in a log that was tampered with. `Date` would throw, or roll February 31 on. */
function isReal(at: string): boolean {
  const day = at.slice(0, 10);
  if (!/^[1-8]\d{3}-\d\d-\d\d(T|$)/.test(at) || Number.isNaN(Date.parse(at))) return false;
  return iso(Date.parse(day)).startsWith(day);
}

function NoTime({ at }: { at: string }) {
  return <span className="text-bad">Not a real time: “{at.slice(0, 40)}”</span>;
}

/** A moment in the shop's time zone, or a calendar day (YYYY-MM-DD) as it stands. */
export function Time({ at, dateOnly }: { at: string; dateOnly?: boolean }) {
  const { time_zone } = useSession();
  if (!isReal(at)) return <NoTime at={at} />;
  const isDay = !at.includes("T");
  const day = isDay ? at : dayOf(Date.parse(at), time_zone);
  return (
    <time dateTime={at} title={isDay ? undefined : time_zone} className="whitespace-nowrap tabular-nums">
      {isDay || dateOnly ? formatDay(day) : formatMoment(at, time_zone)}
    </time>
  );
}

/** "just now", "5 min ago", "3 h ago", and from then on the day. */
export function Ago({ at }: { at: string }) {
  const { time_zone } = useSession();
  const elapsed = useNow(MINUTE_MS / 2) - Date.parse(at);
  if (!isReal(at)) return <NoTime at={at} />;
  let text = formatDay(dayOf(Date.parse(at), time_zone));
  if (elapsed < MINUTE_MS) text = "just now";
  else if (elapsed < HOUR_MS) text = `${Math.floor(elapsed / MINUTE_MS)} min ago`;
  else if (elapsed < DAY_MS) text = `${Math.floor(elapsed / HOUR_MS)} h ago`;
  return (
    <time dateTime={at} title={formatMoment(at, time_zone)} className="whitespace-nowrap">
      {text}
    </time>
  );
}

const INSTANT = /\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/g;

/** A sentence of the log, which keeps its times in UTC, with them in the shop's zone. */
export function WithTimes({ children }: { children: string }) {
  const { time_zone } = useSession();
  return children.replace(INSTANT, (at) => (isReal(at) ? formatMoment(at, time_zone) : at));
}

/** "9:41" within the hour, then "5 h 20 min", then "3 days". Rounded down, so that it never promises too much. */
export function formatRemaining(ms: number): string {
  const whole = Math.floor(ms / SECOND_MS) * SECOND_MS;
  const minutes = Math.floor((whole % HOUR_MS) / MINUTE_MS);
  if (whole >= 2 * DAY_MS) return `${Math.floor(whole / DAY_MS)} days`;
  if (whole >= HOUR_MS) return `${Math.floor(whole / HOUR_MS)} h ${minutes} min`;
  return `${minutes}:${String((whole % MINUTE_MS) / SECOND_MS).padStart(2, "0")}`;
}

/** "45 ms", "1.2 s" */
export function formatDuration(ms: number): string {
  return ms < SECOND_MS ? `${ms} ms` : `${(ms / SECOND_MS).toFixed(1)} s`;
}
