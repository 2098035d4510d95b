import { ConfigurationError, type Environment, parseSettings, type Settings } from "../server/settings";
import { fail } from "../shared/problem";
import type { Answers, Field } from "./types";

// Between the page's fields and the variables of .env.

const FIELDS: Record<string, [field: Field, words: string]> = {
  PAYPILOT_TRANSPORT: ["paypal", "the choice of account"],
  PAYPAL_MODE: ["paypal", "the choice of account"],
  PAYPAL_CLIENT_ID: ["client_id", "the client ID"],
  PAYPAL_CLIENT_SECRET: ["client_secret", "the secret"],
  PAYPAL_BASE_URL: ["stand_in", "the stand-in's address"],
  PAYPILOT_MODEL_BASE_URL: ["model_url", "the address"],
  PAYPILOT_MODEL_ID: ["model_id", "the model's name"],
  PAYPILOT_MODEL_API_KEY: ["model_key", "the API key"],
  PAYPILOT_CURRENCY: ["currency", "the currency"],
  PAYPILOT_TIME_ZONE: ["time_zone", "the time zone"],
};

const SECRETS: Field[] = ["client_secret", "model_key"];

/** Fails with a message for each field, which the page shows beside it. */
export function refuseFields(fields: Answers): never {
  fail("invalid_request", Object.values(fields).join(" "), { fields });
}

/** A message about variables, for someone who sees only fields. */
export function inFieldWords(message: string): string {
  const plain = message.replace(/\bPAYP[A-Z_]+\b/g, (name) => FIELDS[name]?.[1] ?? name);
  return plain.replace(/^the /, "The ");
}

/** The settings that the page does not ask about. A fault in those must be mended by hand. */
export function otherSettings(env: Environment): Settings {
  const others = Object.entries(env).filter(([name]) => !(name in FIELDS));
  return parseSettings({ ...Object.fromEntries(others), PAYPILOT_TRANSPORT: "mock" });
}

export function answersOf(env: Environment): { answers: Answers; stored: Field[] } {
  const given = Object.entries(FIELDS).flatMap(([name, [field]]) =>
    env[name] ? [[field, env[name].trim()] as const] : [],
  );
  const answers: Answers = Object.fromEntries(given.filter(([field]) => !SECRETS.includes(field)));
  const mode = is(env.PAYPAL_MODE, "live") ? "live" : "sandbox";
  return {
    answers: {
      ...answers,
      paypal: is(env.PAYPILOT_TRANSPORT, "mock") ? "simulator" : mode,
      currency: answers.currency?.toUpperCase(),
    },
    stored: SECRETS.filter((secret) => given.some(([field]) => field === secret)),
  };
}

const is = (value: string | undefined, word: string) => value?.trim().toLowerCase() === word;

/** The simulator leaves the credentials where they are, for the way back. */
export function payPalChanges(answers: Answers, before: Environment): Environment {
  const { paypal, client_id, stand_in } = answers;
  if (paypal === "simulator") return { PAYPILOT_TRANSPORT: "mock" };
  // A stored secret goes only where it went before.
  const same = client_id === before.PAYPAL_CLIENT_ID && stand_in === before.PAYPAL_BASE_URL;
  const secret = answers.client_secret ?? (same ? before.PAYPAL_CLIENT_SECRET : undefined);
  if (!paypal || !client_id || !secret) {
    refuseFields({
      ...(!paypal && { paypal: "Choose an account." }),
      ...(!client_id && { client_id: "Paste the client ID of your PayPal app." }),
      ...(!secret && { client_secret: "Paste the secret that belongs to this client ID." }),
    });
  }
  return {
    PAYPILOT_TRANSPORT: undefined,
    PAYPAL_MODE: paypal,
    PAYPAL_CLIENT_ID: client_id,
    PAYPAL_CLIENT_SECRET: secret,
    PAYPAL_BASE_URL: stand_in,
  };
}

export function modelChanges({ model_url, model_id, model_key }: Answers, before: Environment): Environment {
  if (model_url && !model_id) refuseFields({ model_id: "Give the model's name." });
  if (model_id && !model_url) refuseFields({ model_url: "Give the address, which usually ends in /v1." });
  const stored = model_url === before.PAYPILOT_MODEL_BASE_URL ? before.PAYPILOT_MODEL_API_KEY : undefined;
  return {
    PAYPILOT_MODEL_BASE_URL: model_url,
    PAYPILOT_MODEL_ID: model_id,
    PAYPILOT_MODEL_API_KEY: model_url && (model_key ?? stored),
  };
}

export function shopChanges({ currency, time_zone }: Answers): Environment {
  return { PAYPILOT_CURRENCY: currency, PAYPILOT_TIME_ZONE: time_zone };
}

/** The settings that `changes` would give. Whatever they leave alone of the page's own is as by default. */
export function settingsAfter(changes: Environment, before: Environment, outer: Environment): Settings {
  const overridden = Object.keys(changes).filter(
    (name) => outer[name]?.trim() && !is(outer[name], changes[name]?.toLowerCase() ?? ""),
  );
  if (overridden.length > 0) {
    const advice =
      "is set in the terminal that started the set-up, and overrides this. Unset it there, and start again.";
    refuseFields(Object.fromEntries(overridden.map((name) => [FIELDS[name]?.[0], `${name} ${advice}`])));
  }
  const others = Object.entries(before).filter(([name]) => !(name in FIELDS));
  try {
    return parseSettings({ ...Object.fromEntries(others), PAYPILOT_TRANSPORT: "mock", ...changes });
  } catch (error) {
    if (!(error instanceof ConfigurationError)) throw error;
    const fieldOf = (fault: string) => FIELDS[fault.split(" ")[0] ?? ""]?.[0] ?? "other";
    refuseFields(Object.fromEntries(error.faults.map((fault) => [fieldOf(fault), inFieldWords(fault)])));
  }
}
