import { isDeepStrictEqual } from "node:util";
import type { Store } from "@/db/store";
import { usualToolChars } from "../agent/offer";
import { SYSTEM_PROMPT } from "../agent/prompt";
import { createKeyring } from "../auth/keyring";
import { issueSession } from "../auth/sessions";
import { newToken } from "../auth/tokens";
import { NO_POLICY, type Policy } from "../policy/document";
import { readPolicy, savePolicy } from "../policy/source";
import { accountOf } from "../server/account";
import { updateEnvFile } from "../server/env-file";
import { type Environment, environment, type Settings } from "../server/settings";
import { loadSecret, openStore } from "../server/storage";
import {
  answersOf,
  inFieldWords,
  modelChanges,
  otherSettings,
  payPalChanges,
  refuseFields,
  settingsAfter,
  shopChanges,
} from "./answers";
import { limitsOf, withLimits } from "./limits";
import type { Answers, Finding, ModelCheck, PayPalCheck, SetupState } from "./types";

export type SetupContext = {
  envFile: string;
  /** The process's own environment, which overrides the file. */
  outer: Environment;
  /** Those of `paypilot doctor`. */
  checks: {
    payPal(settings: Settings): AsyncIterable<Finding>;
    model(settings: Settings): Promise<Finding>;
    installation(settings: Settings): AsyncIterable<Finding>;
  };
};

// A rule of thumb for English and JSON. Each model has a tokenizer of its own.
const CHARACTERS_PER_TOKEN = 4;

export async function currentState({ envFile, outer, checks }: SetupContext): Promise<SetupState> {
  const env = environment(envFile, outer);
  const settings = otherSettings(env);
  const { answers, stored } = answersOf(env);
  const notes = (await collect(checks.installation(settings))).filter(({ level }) => level !== "ok");
  return {
    answers: { ...answers, time_zone: answers.time_zone ?? settings.timeZone },
    stored,
    env_file: envFile,
    policy_file: settings.policyFile,
    notes,
  };
}

export async function tryPayPal(context: SetupContext, answers: Answers): Promise<PayPalCheck> {
  const before = environment(context.envFile, context.outer);
  const settings = settingsAfter(payPalChanges(answers, before), before, context.outer);
  const findings = (await collect(context.checks.payPal(settings))).map(forThePage);
  return { findings, limits: limitsOf(await withStore(settings, (store) => storedPolicy(store, settings))) };
}

export async function tryModel(context: SetupContext, answers: Answers): Promise<ModelCheck> {
  const before = environment(context.envFile, context.outer);
  const settings = settingsAfter(modelChanges(answers, before), before, context.outer);
  const characters = SYSTEM_PROMPT.length + usualToolChars();
  return {
    finding: forThePage(await context.checks.model(settings)),
    tokens_per_call: Math.ceil(characters / CHARACTERS_PER_TOKEN / 100) * 100,
  };
}

/** Fails, field by field, on whatever `finish` would not take. */
export async function tryShop(context: SetupContext, answers: Answers): Promise<object> {
  const { settings } = allSettings(context, answers);
  await withStore(settings, (store) => changedPolicy(store, settings, answers));
  return {};
}

/** Writes the settings, the keys and the limits once all of them are sound. Gives the owner's session. */
export async function finish(context: SetupContext, answers: Answers): Promise<string> {
  const { envFile, outer } = context;
  const { changes, settings } = allSettings(context, answers);
  if (settings.paypal?.mode === "live" && !answers.go_live)
    refuseFields({ go_live: "Tick the box to go live, or go back and choose the sandbox." });

  return withStore(settings, async (store) => {
    const policy = await changedPolicy(store, settings, answers);
    const secret = await loadSecret(settings, store);
    // Beside a key that is already the owner's, a new one would change what that key may do.
    const hasOwner = await createKeyring(settings, store, secret, Date.now).owner();
    const keys = hasOwner ? {} : { PAYPILOT_API_KEY: newToken(), PAYPILOT_APPROVER_KEY: newToken() };
    const keySettings = { apiKey: keys.PAYPILOT_API_KEY, approverKey: keys.PAYPILOT_APPROVER_KEY };
    const owner = hasOwner ?? (await createKeyring(keySettings, store, secret, Date.now).owner());
    if (!owner) throw new Error("The keys that were made hold no owner's");

    // What the environment gives stays there: whoever keeps a secret out of files means to.
    const toWrite = Object.entries({ ...changes, ...keys }).filter(([name]) => !outer[name]?.trim());
    // The limits come first, so that no failure leaves an account connected without them.
    if (policy) {
      const shop = { ...accountOf(settings.paypal), store, secret, now: Date.now };
      await savePolicy(shop, owner.caller, policy);
    }
    updateEnvFile(envFile, Object.fromEntries(toWrite));
    return store.tx((q) => issueSession(q, "cookie", owner.keyHash, Date.now()));
  });
}

function allSettings({ envFile, outer }: SetupContext, answers: Answers) {
  const before = environment(envFile, outer);
  const changes = {
    ...payPalChanges(answers, before),
    ...modelChanges(answers, before),
    ...shopChanges(answers),
  };
  return { changes, settings: settingsAfter(changes, before, outer) };
}

/** Undefined if the answers leave the policy as it is. */
async function changedPolicy(
  store: Store,
  settings: Settings,
  answers: Answers,
): Promise<Policy | undefined> {
  if (settings.policyFile) return undefined;
  const before = await storedPolicy(store, settings);
  const after = withLimits(before, answers, settings.currency);
  return isDeepStrictEqual(before, after) ? undefined : after;
}

async function storedPolicy(store: Store, { paypal, policyFile }: Settings): Promise<Policy> {
  return policyFile ? NO_POLICY : (await store.read((q) => readPolicy(q, accountOf(paypal)))).policy;
}

async function withStore<T>(settings: Settings, work: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore(settings);
  return work(store).finally(() => store.close());
}

const forThePage = (finding: Finding): Finding => ({ ...finding, message: inFieldWords(finding.message) });

async function collect(findings: AsyncIterable<Finding>): Promise<Finding[]> {
  const all: Finding[] = [];
  for await (const finding of findings) all.push(finding);
  return all;
}
