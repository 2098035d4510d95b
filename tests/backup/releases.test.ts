import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listActions } from "@/lib/engine/queries";
import { resumeSending } from "@/lib/features/restore/review";
import { VERSION } from "@/lib/system/version";
import { OWNER } from "../support/shop";
import { installation } from "./installation";

// A release's backup is written by its first run of these tests, is committed, and never changes again.
const FOLDER = "tests/backup/releases";
const secret = "the secret of every release's backup";
const BILL = { vendor: "Northwind Paper", amount: "400", deal: "INV-1001" };

async function leaveBackup(file) {
  const it = await installation({ secret });
  await it.send("payout_send", BILL);
  await it.work(60_000);
  await it.call("payout_send", { vendor: "Glaze Works", amount: "200" });
  await it.backUp(file);
}

test("the backup of every release restores, with its log, its policy and its paid deal", async () => {
  const own = join(FOLDER, `${VERSION}.backup`);
  if (!existsSync(own)) await leaveBackup(own);

  for (const name of readdirSync(FOLDER)) {
    const it = await installation({ secret });
    it.sim.advance(120_000);
    const { verdicts } = await it.restore(join(FOLDER, name), { lost: true });
    expect(verdicts, name).toMatchObject([{ intact: true }]);
    await resumeSending(it.shop, OWNER);
    const { actions } = await listActions(it.shop, {});
    expect(actions.map(({ status }) => status)).toEqual(["expired", "succeeded"]);
    expect((await it.call("payout_send", { ...BILL, amount: "1" })).error.code).toBe("deal_already_paid");
  }
});
