import { createHmac, timingSafeEqual } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

const { PAYPILOT_URL, PAYPILOT_WEBHOOK_SECRET, KEY, PORT } = process.env;
const headers = { authorization: `Bearer ${KEY}`, "content-type": "application/json" };

function isSigned(header, body) {
  const [, time, given] = /^t=(\d+),v1=([\da-f]{64})$/.exec(header) ?? [];
  if (!time || Math.abs(Date.now() / 1000 - time) > 300) return false;
  const expected = createHmac("sha256", PAYPILOT_WEBHOOK_SECRET).update(`${time}.`).update(body);
  return timingSafeEqual(expected.digest(), Buffer.from(given, "hex"));
}

async function decide({ event, action }) {
  const { action_id, tool, requested_by, warnings, lines, counterparty, amount } = action;
  const isOurs = event === "action.pending" && tool === "payout_send" && requested_by === "Purchasing";
  // Anything else, and any card with a warning, is left for a person.
  if (!isOurs || warnings.length > 0) return;

  const deal = lines.find(({ label }) => label === "Deal")?.value;
  const bill = JSON.parse(readFileSync("bills.json", "utf8")).find((bill) => bill.deal === deal);
  const passed =
    bill?.vendor === counterparty && bill.value === amount.value && bill.currency === amount.currency;
  const [path, reason] = passed ? ["/api/confirm"] : ["/api/cancel", "Accounting has passed no such bill."];
  const body = JSON.stringify({ action_id, reason });
  const reply = await fetch(PAYPILOT_URL + path, { method: "POST", headers, body });
  // 409 and 410 mean that the card no longer waits, as when a notice comes twice.
  if (![200, 409, 410].includes(reply.status)) throw new Error(await reply.text());
}

const server = createServer(async (request, response) => {
  try {
    const body = await buffer(request);
    if (!isSigned(request.headers["paypilot-signature"], body)) return response.writeHead(401).end();
    await decide(JSON.parse(body));
    response.writeHead(204).end();
  } catch (error) {
    console.error(error);
    response.writeHead(500).end(); // PayPilot will announce it again.
  }
});
server.listen(PORT, "127.0.0.1", () => console.log(`Listening on port ${server.address().port}`));
