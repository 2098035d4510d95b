import { resolve } from "node:path";
import { atMost, duration, median, progress, type Report, table, timed } from "../harness/figures";
import { startPayPal, startPayPilot, untilSynced } from "../harness/servers";
import { confirm, parkRefunds, setPolicy } from "../harness/work";

const WARM_UPS = 100;
const REPEATS = 500;

/** A Confirm here and in another built checkout, asked by turns, one request at a time. */
export async function release(): Promise<Report> {
  const other = process.env.BENCH_OTHER_CHECKOUT;
  if (!other) return { markdown: ["Skipped: BENCH_OTHER_CHECKOUT names no built checkout."], targets: [] };
  const [here, there] = [await desk(), await desk(resolve(other))];
  progress("Confirming");
  for (let repeat = 0; repeat < WARM_UPS + REPEATS; repeat++) {
    for (const { server, parked, times } of repeat % 2 ? [here, there] : [there, here]) {
      const { ms } = await timed(() => confirm(server, parked.pop() ?? ""));
      if (repeat >= WARM_UPS) times.push(ms);
    }
  }
  const [ours, theirs] = [median(here.times), median(there.times)];
  return {
    markdown: [
      table(
        ["Request", "The other checkout", "This one", "Ratio"],
        [["Confirm a refund", duration(theirs), duration(ours), ours / theirs]],
      ),
    ],
    targets: [atMost("A Confirm's time, over the other checkout's", ours / theirs, 1)],
  };
}

async function desk(checkout?: string) {
  const paypal = await startPayPal({ transactions: 300, latencyMs: 0 });
  const server = await startPayPilot({ paypal, checkout });
  await untilSynced(server);
  await setPolicy(server);
  return { server, parked: await parkRefunds(server, paypal, WARM_UPS + REPEATS), times: [] as number[] };
}
