import { parseArgs } from "node:util";
import type { Store } from "@/db/store";
import { createModel } from "../agent/client/create-model";
import { probeModel } from "../agent/probe";
import { createKeyring } from "../auth/keyring";
import { isGuessable } from "../auth/tokens";
import { type EmailSettings, tryMailServer } from "../notices/email";
import type { PayPal } from "../paypal/client";
import { ifFound, isUnreachable, PayPalError } from "../paypal/errors";
import { readPolicyFile } from "../policy/source";
import { accountOf, connectPayPal } from "../server/account";
import {
  type Environment,
  environment,
  parseSettings,
  type Settings,
  unknownVariables,
} from "../server/settings";
import { databasePath, loadSecret, openStore } from "../server/storage";
import { type Finding, failures, printReport } from "./findings";

// Well-formed, and nobody's. Asking for it shows whether an app may ask at all.
const NO_SUCH_ID = "PAYPILOT00000";

/** A read that needs each feature. An account can lack any of these and still invoice. */
const EXTRAS: Record<string, (paypal: PayPal) => Promise<unknown>> = {
  "Transaction Search": (paypal) => paypal.reporting.reportedUntil(),
  Balances: (paypal) => paypal.reporting.balances(),
  Payouts: (paypal) => ifFound(paypal.payouts.getBatch(NO_SUCH_ID)),
  "Saved methods": (paypal) => ifFound(paypal.vault.get(NO_SUCH_ID)),
  "Reusable links": (paypal) => ifFound(paypal.links.get(`PLB-${NO_SUCH_ID}`)),
  Subscriptions: (paypal) => ifFound(paypal.subscriptions.getPlan(`P-${NO_SUCH_ID.padEnd(24, "0")}`)),
  Disputes: (paypal) => paypal.disputes.list(),
};

export async function doctor(args: string[], readEnvironment = environment): Promise<number> {
  parseArgs({ args });
  return printReport(examine(readEnvironment));
}

/** Checks all that `serve` needs. It only reads from PayPal, so it is safe on a live account. */
async function* examine(readEnvironment: () => Environment): AsyncGenerator<Finding> {
  let settings: Settings;
  try {
    const env = readEnvironment();
    for (const name of unknownVariables(env)) {
      yield { level: "warn", subject: "Settings", message: `${name} is not a setting. Is it misspelt?` };
    }
    settings = parseSettings(env);
  } catch (error) {
    return yield* failures("Settings", error);
  }
  const { mode } = accountOf(settings.paypal);
  yield {
    level: "ok",
    subject: "Settings",
    message: `Mode ${mode}, ${settings.currency}, ${settings.timeZone}.`,
  };

  yield* CHECKS.installation(settings);
  yield* CHECKS.payPal(settings);
  yield await CHECKS.model(settings);
  if (settings.email) yield* guarded("Email", checkEmail(settings.email));
}

async function* checkEmail(email: EmailSettings): AsyncGenerator<Finding> {
  await tryMailServer(email);
  yield {
    level: "ok",
    subject: "Email",
    message: `${email.host} answers. Notices go to ${email.to.join(", ")}.`,
  };
}

/** The set-up page runs these too, a step at a time. */
export const CHECKS = {
  async *installation(settings: Settings) {
    yield* guarded("Database", checkStorage(settings));
    yield* guarded("Policy", checkPolicyFile(settings));
  },
  payPal: (settings: Settings) => guarded("PayPal", checkPayPal(settings)),
  model: checkModel,
};

/** One check's failure does not hide the next. */
async function* guarded(
  subject: string,
  check: AsyncIterable<Finding> | Iterable<Finding>,
): AsyncGenerator<Finding> {
  try {
    yield* check;
  } catch (error) {
    yield* failures(subject, error);
  }
}

async function* checkStorage(settings: Settings): AsyncGenerator<Finding> {
  const store = await openStore(settings);
  try {
    const secret = await loadSecret(settings, store);
    const where = store.dialect === "sqlite" ? `SQLite at ${databasePath(settings)}` : "PostgreSQL";
    yield { level: "ok", subject: "Database", message: `${where} opens and is up to date.` };
    yield await checkKeys(settings, store, secret);
  } finally {
    await store.close();
  }
}

async function checkKeys(settings: Settings, store: Store, secret: string): Promise<Finding> {
  const subject = "Keys";
  const weak = Object.entries({
    PAYPILOT_API_KEY: settings.apiKey,
    PAYPILOT_APPROVER_KEY: settings.approverKey,
  })
    .filter(([, key]) => key && isGuessable(key))
    .map(([name]) => name);
  if (weak.length > 0) {
    const message = `${weak.join(" and ")} could be guessed. Use 20 or more random characters, as from: openssl rand -hex 32`;
    return { level: "fail", subject, message };
  }
  if (!(await createKeyring(settings, store, secret, Date.now).isKeyless())) {
    return { level: "ok", subject, message: "Callers need a key." };
  }
  if (!settings.paypal)
    return { level: "ok", subject, message: "None, which the simulator allows on loopback." };
  const message =
    "There is none, so the server answers 503. Set PAYPILOT_API_KEY, or run: paypilot keys add NAME --role owner";
  return { level: "fail", subject, message };
}

function* checkPolicyFile({ policyFile }: Settings): Generator<Finding> {
  if (!policyFile) return;
  readPolicyFile(policyFile);
  yield { level: "ok", subject: "Policy", message: `${policyFile} is valid.` };
}

async function* checkPayPal({ paypal: app }: Settings): AsyncGenerator<Finding> {
  if (!app)
    return yield {
      level: "ok",
      subject: "PayPal",
      message: "The simulator stands in, so PayPal is not asked.",
    };
  const paypal = connectPayPal(app);
  const invoicing = await checkFeature("Invoicing", paypal.invoices.nextNumber(), "fail");
  yield {
    level: "ok",
    subject: "PayPal",
    message: `${app.baseUrl ?? `PayPal (${app.mode})`} accepts the credentials.`,
  };
  yield invoicing;
  for (const [subject, read] of Object.entries(EXTRAS)) {
    try {
      yield await checkFeature(subject, read(paypal), "warn");
    } catch (error) {
      yield* failures(subject, error);
    }
  }
}

/** Throws where PayPal says nothing about the feature: wrong credentials, or an outage. */
async function checkFeature(
  subject: string,
  read: Promise<unknown>,
  ifMissing: Finding["level"],
): Promise<Finding> {
  try {
    await read;
    return { level: "ok", subject, message: "The app may use it." };
  } catch (error) {
    if (!(error instanceof PayPalError) || isUnreachable(error)) throw error;
    const doubt = error.code === "paypal_feature_missing" ? "" : "It could not be checked. ";
    return { level: ifMissing, subject, message: doubt + error.message };
  }
}

async function checkModel({ model, modelMissing }: Settings): Promise<Finding> {
  const subject = "Model";
  if (!model) {
    const message = `Chat is off until ${modelMissing.join(" and ")} ${modelMissing.length > 1 ? "are" : "is"} set. Approvals and MCP need no model.`;
    return { level: "warn", subject, message };
  }
  const { ok, message } = await probeModel(createModel(model));
  return { level: ok ? "ok" : "fail", subject, message };
}
