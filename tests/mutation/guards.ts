// Each row is a guard, the file that holds it, its text, and that text with the guard broken.

const engine = (name) => `lib/engine/${name}.ts`;
const operation = (feature, name) => `lib/features/${feature}/operations/${name}.ts`;

const BY_PROMISE = {
  "Nothing moves unapproved": [
    [
      "only an approver confirms",
      engine("confirm"),
      'if (!request || !isOwnToConfirm(request, caller)) requireRole(caller, "approver");',
      "",
    ],
    ["warnings are acknowledged", engine("confirm"), "requireAcknowledged(request, acknowledge);", ""],
    [
      "no approving one's own request",
      engine("confirm"),
      "forbidSelfApproval && request.requesterId === caller.id",
      "false",
    ],
    [
      "the policy is asked again at Confirm",
      engine("confirm"),
      'if ("code" in verdict) return refuse',
      "if (false) return refuse",
    ],
    ["a card runs out", engine("request"), "expiresAt <= now", "false"],
    ["a parked action is not sent", engine("propose"), 'only.status === "executing"', "true"],
    ["a refusal stops a proposal", engine("admit"), "decision?.allowed === false", "false"],
    ["a warning makes it wait", engine("requirement"), "warnings.length > 0", "false"],
    [
      "in the chat, a person confirms",
      engine("cause"),
      'model: true, withinLimit: "asker_confirms"',
      'model: true, withinLimit: "goes"',
    ],
    [
      "an outsider's figure is noticed",
      engine("sources"),
      "outside.some((text) => mentionsAmount(text, figure))",
      "false",
    ],
    ["the limit without Confirm", "lib/policy/decide.ts", "sum.minor <= limit.minor", "true"],
    ["the cap for one payment", "lib/policy/decide.ts", "minor > each.minor", "false"],
    ["the daily cap", "lib/policy/decide.ts", "usedMinor + minor > daily.minor", "minor > daily.minor"],
    ["a currency with no cap", "lib/policy/decide.ts", "!capped.includes(currency)", "false"],
    ["a vendor's address", "lib/policy/decide.ts", "listed.email !== email", "false"],
    ["the catalog's price", "lib/policy/decide.ts", "sameMoney(toMoney(price), unitPrice)", "true"],
    [
      "an unknown action stays in the cap",
      engine("execute"),
      "countsUntil: UNTIL_SETTLED",
      "countsUntil: now",
    ],
    ["only the owner sets policy", "lib/policy/source.ts", 'requireRole(caller, "owner");', ""],
    ["an action belongs to its account", engine("request"), ", eq(requests.account, account)", ""],
  ],
  "What was shown is what is sent": [
    [
      "an edit keeps the recipient's details",
      "lib/paypal/invoice-request.ts",
      "...billing, ...renamed",
      "...renamed",
    ],
    ["the seal is checked at Confirm", engine("seal"), "row.seal === sealOf(shop, row)", "true"],
    ["the seal is checked at a resend", engine("reconcile"), "isSealed(shop, row) &&", ""],
    ["Confirm reads PayPal first", engine("staleness"), "why === undefined ?", "true ?"],
    ["a refund is for the card's amount", operation("payments", "refund"), "amount: plan.amount, ", ""],
  ],
  Once: [
    ["the claim is a compare-and-set", engine("request"), ', eq(requests.status, "pending")', ""],
    [
      "attempts share a request id",
      engine("row"),
      'row.id.replace("act_", "paypilot-")',
      'row.id.replace("act_", "paypilot-" + row.attempts)',
    ],
    ["a repeat returns the first", engine("repeats"), "candidates.find(sendsSame)", "undefined"],
    [
      "repeats are sought again under the lock",
      engine("propose"),
      "if (same) return repeat(tx, shownAs(same));",
      "",
    ],
    ["nothing gets past an unsettled action", engine("repeats"), "same: unsettled ??", "same:"],
    ["a deal is paid once", "lib/policy/decide.ts", "if (dealHolder)", "if (false)"],
    [
      "only what PayPal deduplicates is resent",
      engine("timing"),
      "operationOf(shop, row.kind).resendable &&",
      "",
    ],
    [
      "resending stops after an hour",
      engine("timing"),
      "const RESEND_WINDOW_MS = HOUR_MS",
      "const RESEND_WINDOW_MS = DAY_MS",
    ],
    ["a person waits for the last resend", engine("resolve"), "!canResolve(shop, row, now)", "false"],
  ],
  "Unknown is not failed, and accepted is not paid": [
    ["a lost reply is unknown", engine("execute"), 'error.effect === "unknown"', "false"],
    [
      "a refused resend proves nothing",
      engine("record"),
      "UNSETTLED,\n      onlyIf: { attempts: 1 },",
      "UNSETTLED,",
    ],
    [
      "a receipt that cannot be stored is no failure",
      engine("execute"),
      'error.code === "storage_unavailable"',
      "false",
    ],
    ["the worker finds what a crash cut off", engine("execute"), "nextCheckAt: now + HEAD_START_MS,", ""],
    [
      "an accepted payout is submitted",
      operation("payouts", "payout"),
      'const IN_PROGRESS = {\n  status: "submitted"',
      'const IN_PROGRESS = {\n  status: "succeeded"',
    ],
    ["a pending refund is submitted", operation("payments", "refund"), 'status === "COMPLETED"', "true"],
  ],
  "Fails closed": [
    [
      "an unreadable policy is not an empty one",
      "lib/policy/source.ts",
      "const mistake =",
      "if (cause) return NO_POLICY;\nconst mistake =",
    ],
    [
      "an unreadable PayPal stops a Confirm",
      engine("staleness"),
      'if (cause.code === "not_found")',
      'if (cause) return undefined;\nif (cause.code === "not_found")',
    ],
    [
      "a change commits with its entry",
      engine("request"),
      "actionId: id });",
      "actionId: id }).catch(() => {});",
    ],
    ["nothing is sent while paused", engine("execute"), "pausedSince === null", "true"],
  ],
  "Figures come from code": [
    ["a shared address merges nobody", "lib/books/copy/customers.ts", "isSame(each, party)", "true"],
    [
      "a draft makes no customer",
      "lib/books/copy/invoices.ts",
      'dealing: state !== "draft"',
      "dealing: true",
    ],
    ["a row listed twice counts once", "lib/books/pull/doubts.ts", "times.length === 0", "true"],
    ["a payout's release is no return", "lib/features/restore/spends.ts", "isReturn(other.eventCode) &&", ""],
    ["a refund hides no debt", "lib/shared/invoice-status.ts", "saysPaid && due.minor > 0", "false"],
    ["a list that differs is checked", "lib/books/copy/invoices.ts", "agrees(invoice, row.invoice)", "true"],
    [
      "currencies are totalled apart",
      "lib/shared/money.ts",
      "totals.set(currency, (totals.get(currency) ?? 0) + minor)",
      'totals.set("USD", (totals.get("USD") ?? 0) + minor)',
    ],
    ["no digit is dropped", "lib/shared/money.ts", "/[1-9]/.test(fraction.slice(scale))", "false"],
    [
      "12,50 is never 1,250",
      "lib/shared/typed-money.ts",
      "FIGURES[mark].exec(figure)",
      'FIGURES[mark].exec(figure.replace(",", ""))',
    ],
    [
      "1.250 is never a thousandth",
      "lib/shared/typed-money.ts",
      "!decimalMark && readsTwoWays(digits)",
      "false",
    ],
    ["nothing is converted", "lib/shared/typed-money.ts", "possible.includes(wanted)", "true"],
  ],
  "Every decision is on record": [
    [
      "changes of state are logged",
      engine("row"),
      "await tx.log({ ...entry, details, actionId: row.requestId });",
      "",
    ],
    ["refusals are logged", engine("refusals"), "isRefusal(error.code)", "false"],
    [
      "the hash covers the words",
      "lib/audit/chain.ts",
      "actionId, summary, details];",
      "actionId, details];",
    ],
    [
      "the hash needs the secret",
      "lib/audit/chain.ts",
      'createHmac("sha256", secret)',
      'createHmac("sha256", "")',
    ],
    [
      "each entry is verified",
      "lib/audit/verify.ts",
      "entry.hash !== hashEntry(log.secret, previous, entry)",
      "false",
    ],
    ["a cut tail shows", "lib/audit/verify.ts", "entries < known", "false"],
    ["a rewritten tail shows", "lib/audit/verify.ts", "entry.hash !== checkpoint.hash", "false"],
    ["the checkpoint keeps the evidence", "lib/audit/checkpoint.ts", "entry?.hash !== last.hash", "false"],
  ],
};

export const GUARDS = Object.entries(BY_PROMISE).flatMap(([promise, rows]) =>
  rows.map(([guard, file, intact, broken]) => ({ promise, guard, file, intact, broken })),
);
