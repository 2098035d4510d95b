import { expect, test } from "vitest";
import { createSimulator } from "@/lib/simulator";
import { hasRecordings, NO_RECORDINGS, recordedReplies } from "../support/recordings";
import { simulatedShop } from "../support/simulated-shop";
import { testStore } from "../support/store";
import { RECORDED_ROUTES } from "./recorded-routes";

if (!hasRecordings) console.warn(NO_RECORDINGS);

const replies = recordedReplies();
const fits = (route, { method, path }) =>
  new RegExp(`^${route.replaceAll("*", "[^/]+")}$`).test(`${method} ${path.split("?")[0]}`);

/** Replies that rightly do not give what their status suggests, with the error that each gives instead. */
const EXCEPTIONS = [
  {
    why: "A batch of trackers answers 200 when it turns its tracker down.",
    is: ({ path, body }) => path.endsWith("trackers-batch") && body?.errors?.length > 0,
    error: { code: "paypal_refused", effect: "refused" },
    count: 2,
  },
  {
    why: "This refund was asked for without Prefer, which the client always sends, so it has no amount.",
    is: ({ path, status, body }) => path.endsWith("/refund") && status < 300 && !body.amount,
    error: { code: "paypal_unavailable", effect: "unknown" },
    count: 1,
  },
  {
    why: "A used batch id means that the payout exists, and the batch that it links to was not recorded.",
    is: ({ body }) => body?.details?.[0]?.field === "SENDER_BATCH_ID",
    error: { code: "paypal_unavailable", effect: "unknown" },
    count: 1,
  },
];

const CODES = {
  401: /paypal_credentials/,
  403: /paypal_(feature_missing|refused)/,
  404: /not_found/,
  429: /paypal_unavailable/,
  500: /paypal_unavailable/,
};

function errorOf({ status, body }) {
  const issue = body?.details?.[0]?.issue;
  return {
    status,
    code: expect.stringMatching(CODES[status] ?? /paypal_refused/),
    effect: status < 500 ? "refused" : "unknown",
    issue: /^[A-Z_0-9]+$/.test(issue) ? issue : (body?.name ?? body?.error),
    debugId: body?.debug_id ?? body?.debugId,
  };
}

/** A shop of its own, whose PayPal gives the reply where it is `wanted`, and is otherwise empty. */
function shopFor(store, reply, wanted) {
  const refreshed = reply.body?.last_refreshed_datetime;
  const sim = createSimulator({ now: () => Date.parse(refreshed ?? "2026-12-01") });
  const intercept = (request, pass) => {
    const { pathname, searchParams } = new URL(request.url);
    if (!wanted({ method: request.method, path: pathname })) return pass(request);
    // Only one page of each list was recorded.
    if (Number(searchParams.get("page")) > 1 || searchParams.has("next_page_token")) return Response.json({});
    return reply.status === 204
      ? new Response(null, { status: 204 })
      : Response.json(reply.body, { status: reply.status });
  };
  return { sim, shop: simulatedShop(store, sim, { intercept, account: `reply ${replies.indexOf(reply)}` }) };
}

async function check(store, route, reply) {
  const { call, result, shows, books } = RECORDED_ROUTES[route];
  const { sim, shop } = shopFor(store, reply, (request) => fits(route, request));
  const answer = call(shop.paypal, route.startsWith("PUT") && sim.given.invoice().id);
  const exception = EXCEPTIONS.find(({ is }) => is(reply));
  if (exception || reply.status >= 400)
    return expect(answer).rejects.toMatchObject(exception?.error ?? errorOf(reply));
  expect([await answer]).toMatchObject([result(reply.body)]);
  if (!books) return;
  const reading = shopFor(store, reply, ({ method, path }) => method === "GET" && shows.test(path));
  await books.call(RECORDED_ROUTES[route], reading.shop, reply.body);
}

test.skipIf(!hasRecordings).each(Object.keys(RECORDED_ROUTES))(
  "%s: every recorded reply gives its own values, in the client and in the books",
  async (route) => {
    const store = await testStore();
    const own = replies.filter((reply) => fits(route, reply));
    const wrong = [];
    for (const reply of own)
      await check(store, route, reply).catch((error) =>
        wrong.push(`${reply.file}, ${reply.from}: ${error.message}`),
      );
    expect(own.length).toBeGreaterThan(0);
    expect(wrong).toEqual([]);
  },
);

test.skipIf(!hasRecordings)("no recorded reply is passed over, and none is excused without need", () => {
  const routes = Object.keys(RECORDED_ROUTES);
  expect(replies.filter((reply) => routes.filter((route) => fits(route, reply)).length !== 1)).toEqual([]);
  for (const { is, count, why } of EXCEPTIONS) expect(replies.filter(is), why).toHaveLength(count);
});
