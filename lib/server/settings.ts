import { homedir } from "node:os";
import { resolve } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { z } from "zod";
import { EVENTS } from "../notices/notice";
import { CURRENCIES } from "../shared/money";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "../shared/time";
import { isLoopback } from "../system/loopback";
import { plainIssue } from "../system/plain-issue";
import { readEnvFile } from "./env-file";

export const DEFAULT_PORT = 8931;

export type Environment = Record<string, string | undefined>;

/** Names every variable at fault, so that one run is enough to mend them all. */
export class ConfigurationError extends Error {
  readonly faults: string[];

  constructor(faults: string[]) {
    super(`PayPilot's settings need attention:\n${faults.map((fault) => `  - ${fault}`).join("\n")}`);
    this.name = "ConfigurationError";
    this.faults = faults;
  }
}

export function cannotListen({ code, message }: NodeJS.ErrnoException, host: string, port: number): never {
  const why = code === "EADDRINUSE" ? "it is in use. Choose another with --port" : message;
  throw new ConfigurationError([`Cannot listen on port ${port} of ${host}: ${why}.`]);
}

const text = z.string();
const key = text.regex(/^[ -~]+$/, "must be plain ASCII, since it travels in an HTTP header");
const flag = z.stringbool({ error: "must be 1 or 0" });
const path = text.transform((typed) => resolve(typed.replace(/^~(?=[/\\]|$)/, homedir())));
const address = z.url({ protocol: /^https?$/, abort: true, error: "must begin with http:// or https://" });
const withoutSlash = (url: string) => url.replace(/\/+$/, "");

function list<Each extends z.ZodType<unknown, string>>(each: Each) {
  return text
    .transform((typed) => typed.split(/[\s,;]+/).filter(Boolean))
    .pipe(z.array(each).min(1, "is empty"));
}

const SMTP_FORM =
  "must be smtp://USER:PASSWORD@HOST:PORT, or smtps://, with any of / ? # % in the password escaped";

const smtpServer = z
  .url({ protocol: /^smtps?$/, abort: true, error: SMTP_FORM })
  .transform((typed) => new URL(typed))
  .refine(
    ({ hostname, pathname, search, hash }) => hostname && pathname.length <= 1 && !search && !hash,
    SMTP_FORM,
  )
  .transform(({ protocol, hostname, port, username, password }) => ({
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(port || (protocol === "smtps:" ? 465 : 587)),
    secure: protocol === "smtps:",
    auth: username ? { user: unescapeUrl(username), pass: unescapeUrl(password) } : undefined,
  }));

function wholeNumber(max: number) {
  const message = `must be a whole number from 1 to ${max}`;
  return text.regex(/^\d+$/, message).transform(Number).pipe(z.number().min(1, message).max(max, message));
}

const VARIABLES = {
  PAYPILOT_TRANSPORT: text.toLowerCase(),
  PAYPAL_CLIENT_ID: key,
  PAYPAL_CLIENT_SECRET: key,
  PAYPAL_MODE: text.toLowerCase().pipe(z.enum(["sandbox", "live"], "must be sandbox or live")),
  PAYPAL_BASE_URL: address
    .refine((url) => isLoopback(new URL(url).hostname), "must be on loopback, since it is sent the secret")
    .transform(withoutSlash),
  PAYPAL_WEBHOOK_ID: text,
  PAYPAL_SMOKE_CAPTURE_ID: text,
  PAYPAL_SMOKE_DISPUTE_ID: text,
  PAYPAL_SMOKE_PAYOUT_EMAIL: z.email("must be an email address"),
  PAYPILOT_MODEL_BASE_URL: address.transform(withoutSlash),
  PAYPILOT_MODEL_ID: text,
  PAYPILOT_MODEL_API_KEY: key,
  PAYPILOT_LOCAL_MODEL_URLS: list(address.transform(withoutSlash)),
  PAYPILOT_API_KEY: key,
  PAYPILOT_APPROVER_KEY: key,
  PAYPILOT_ALLOW_UNAUTHENTICATED_DEMO: flag,
  PAYPILOT_MCP_ALLOW_REMOTE: flag,
  PAYPILOT_DATA_DIR: path,
  PAYPILOT_SECRET: text,
  DATABASE_URL: text.regex(/^postgres(ql)?:\/\//, "must begin with postgres://, or be unset for SQLite"),
  PAYPILOT_POLICY_FILE: path,
  PAYPILOT_ACTION_TTL_SECONDS: wholeNumber((30 * DAY_MS) / SECOND_MS),
  PAYPILOT_CURRENCY: text.toUpperCase().pipe(z.enum(CURRENCIES, `must be one of ${CURRENCIES.join(", ")}`)),
  PAYPILOT_TIME_ZONE: text.refine(isTimeZone, "must be a time zone such as Europe/Berlin"),
  PAYPILOT_URL: address
    .refine((url) => /^\/(mcp\/?)?$/.test(new URL(url).pathname), "must have no path after its host")
    .transform((url) => new URL(url).origin),
  PAYPILOT_TRUST_PROXY: flag,
  PAYPILOT_REQUESTS_PER_MINUTE: wholeNumber(100_000_000),
  PAYPILOT_LOG_REQUESTS: flag,
  PAYPILOT_WEBHOOK_URL: address.refine(
    (url) => !new URL(url).username && !new URL(url).password,
    "must hold no user name or password",
  ),
  PAYPILOT_WEBHOOK_FORMAT: text.toLowerCase().pipe(z.enum(["json", "slack"], "must be json or slack")),
  PAYPILOT_WEBHOOK_SECRET: text.min(16, "must have at least 16 characters"),
  PAYPILOT_WEBHOOK_EVENTS: list(z.enum(EVENTS, `must name events among ${EVENTS.join(", ")}`)),
  PAYPILOT_SMTP_URL: smtpServer,
  PAYPILOT_NOTICE_EMAIL: list(z.email("must be one or more email addresses, with commas between")),
  PAYPILOT_NOTICE_FROM: z.email("must be an email address"),
  PAYPILOT_PUBLIC_DEMO: flag,
  PAYPILOT_DEMO_MAX_SHOPS: wholeNumber(100_000),
  PAYPILOT_DEMO_SHOPS_PER_ADDRESS: wholeNumber(100_000),
  PAYPILOT_DEMO_SHOP_MINUTES: wholeNumber(DAY_MS / MINUTE_MS),
  PAYPILOT_DEMO_MODEL_MESSAGES_PER_DAY: wholeNumber(100_000_000),
};

type Name = keyof typeof VARIABLES;

export const VARIABLE_NAMES = Object.keys(VARIABLES);

type Reader = {
  given(name: Name): boolean;
  /** Undefined if it is unset, and also if it is bad, which is then among the faults. */
  get<N extends Name>(name: N): z.output<(typeof VARIABLES)[N]> | undefined;
  faults: string[];
};

/** Builds something from variables, and throws all of their faults together. */
function read<T>(env: Environment, build: (reader: Reader) => T): T {
  const faults: string[] = [];
  const built = build({
    faults,
    given: (name) => Boolean(env[name]?.trim()),
    get<N extends Name>(name: N) {
      const typed = env[name]?.trim();
      if (!typed) return undefined;
      const parsed = VARIABLES[name].safeParse(typed, { error: plainIssue });
      if (!parsed.success) faults.push(`${name} ${parsed.error.issues[0]?.message}.`);
      return parsed.data as z.output<(typeof VARIABLES)[N]> | undefined;
    },
  });
  if (faults.length > 0) throw new ConfigurationError(faults);
  return built;
}

/** The process's environment, over what .env says. A blank overrides nothing. */
export function environment(envFile = ".env", outer: Environment = process.env): Environment {
  const { values, faults } = readEnvFile(envFile);
  if (faults.length > 0) throw new ConfigurationError(faults);
  return { ...values, ...Object.fromEntries(Object.entries(outer).filter(([, value]) => value?.trim())) };
}

export type Settings = ReturnType<typeof parseSettings>;
export type StorageSettings = ReturnType<typeof storage>;

export function parseSettings(env: Environment) {
  return read(env, (reader) => {
    const { get } = reader;
    return {
      /** Undefined selects the simulator. */
      paypal: get("PAYPILOT_TRANSPORT") === "mock" ? undefined : paypal(reader),
      smoke: {
        captureId: get("PAYPAL_SMOKE_CAPTURE_ID"),
        disputeId: get("PAYPAL_SMOKE_DISPUTE_ID"),
        payoutEmail: get("PAYPAL_SMOKE_PAYOUT_EMAIL"),
      },
      ...model(reader),
      ...keys(reader),
      ...storage(reader),
      webhook: webhook(reader),
      email: email(reader),
      publicDemo: get("PAYPILOT_PUBLIC_DEMO") ? publicDemo(reader) : undefined,
      allowKeylessRemote: get("PAYPILOT_ALLOW_UNAUTHENTICATED_DEMO") ?? false,
      allowRemoteMcp: get("PAYPILOT_MCP_ALLOW_REMOTE") ?? false,
      policyFile: get("PAYPILOT_POLICY_FILE"),
      actionTtlMs: (get("PAYPILOT_ACTION_TTL_SECONDS") ?? 600) * SECOND_MS,
      currency: get("PAYPILOT_CURRENCY") ?? "USD",
      timeZone: get("PAYPILOT_TIME_ZONE") ?? machineTimeZone(),
      url: get("PAYPILOT_URL"),
      trustProxy: get("PAYPILOT_TRUST_PROXY") ?? false,
      requestsPerMinute: get("PAYPILOT_REQUESTS_PER_MINUTE") ?? 60_000,
      logRequests: get("PAYPILOT_LOG_REQUESTS") ?? false,
    };
  });
}

/** All that a command needs which works on the database alone. */
export function parseStorageSettings(env: Environment): StorageSettings {
  return read(env, storage);
}

/** What `paypilot setup` needs before it can ask for the rest. */
export function parseSetupSettings(env: Environment) {
  return read(env, ({ get }) => ({ modelUrls: get("PAYPILOT_LOCAL_MODEL_URLS") }));
}

/** All that the MCP bridge needs. */
export function parseBridgeSettings(env: Environment) {
  return read(env, ({ get }) => ({
    url: get("PAYPILOT_URL") ?? `http://127.0.0.1:${DEFAULT_PORT}`,
    apiKey: get("PAYPILOT_API_KEY"),
  }));
}

/** Variables that look like ours and are not: most likely misspelt. */
export function unknownVariables(env: Environment): string[] {
  return Object.keys(env).filter((name) => /^PAYP(ILOT|AL)_/.test(name) && !(name in VARIABLES));
}

const MEANS_PAYPAL = ["paypal", "real", "live", "http", "https"];

function paypal({ get, given, faults }: Reader) {
  const mode = get("PAYPAL_MODE") ?? "sandbox";
  // Whoever wrote "simulator" or "mokc" must not be given the live account.
  if (mode === "live" && !MEANS_PAYPAL.includes(get("PAYPILOT_TRANSPORT") ?? "paypal")) {
    faults.push("PAYPILOT_TRANSPORT must be mock for the simulator, or unset for live PayPal.");
  }
  for (const name of ["PAYPAL_CLIENT_ID", "PAYPAL_CLIENT_SECRET"] as const) {
    if (given(name)) continue;
    faults.push(`${name} is missing. Take it from your PayPal REST app, or set PAYPILOT_TRANSPORT=mock.`);
  }
  return {
    clientId: get("PAYPAL_CLIENT_ID") ?? "",
    clientSecret: get("PAYPAL_CLIENT_SECRET") ?? "",
    mode,
    baseUrl: get("PAYPAL_BASE_URL"),
    webhookId: get("PAYPAL_WEBHOOK_ID"),
  };
}

function model({ get, given }: Reader) {
  const baseUrl = get("PAYPILOT_MODEL_BASE_URL");
  const id = get("PAYPILOT_MODEL_ID");
  const apiKey = get("PAYPILOT_MODEL_API_KEY");
  const needed: Name[] = ["PAYPILOT_MODEL_BASE_URL", "PAYPILOT_MODEL_ID"];
  return {
    model: baseUrl && id ? { baseUrl, id, apiKey } : undefined,
    modelMissing: needed.filter((name) => !given(name)),
  };
}

function keys({ get, faults }: Reader) {
  const apiKey = get("PAYPILOT_API_KEY");
  const approverKey = get("PAYPILOT_APPROVER_KEY");
  if (apiKey && apiKey === approverKey) {
    faults.push("PAYPILOT_API_KEY and PAYPILOT_APPROVER_KEY must differ, or whoever asks can also confirm.");
  }
  return { apiKey, approverKey };
}

function webhook({ get, given, faults }: Reader) {
  const url = get("PAYPILOT_WEBHOOK_URL");
  const secret = get("PAYPILOT_WEBHOOK_SECRET");
  const chosen = get("PAYPILOT_WEBHOOK_FORMAT");
  const events = get("PAYPILOT_WEBHOOK_EVENTS");
  if (!url) return undefined;
  const format = chosen ?? (new URL(url).hostname === "hooks.slack.com" ? "slack" : "json");
  if (format === "json" && !given("PAYPILOT_WEBHOOK_SECRET")) {
    faults.push("PAYPILOT_WEBHOOK_SECRET is missing. It signs the JSON that PAYPILOT_WEBHOOK_URL is sent.");
  }
  return { url, format, secret, events };
}

function email({ get, given, faults }: Reader) {
  const [server, to, from] = [
    get("PAYPILOT_SMTP_URL"),
    get("PAYPILOT_NOTICE_EMAIL"),
    get("PAYPILOT_NOTICE_FROM"),
  ];
  if (given("PAYPILOT_SMTP_URL") !== given("PAYPILOT_NOTICE_EMAIL")) {
    faults.push("PAYPILOT_SMTP_URL and PAYPILOT_NOTICE_EMAIL turn on email together. Set both, or neither.");
  }
  if (!server || !to?.[0]) return undefined;
  // Most mail servers send only as whoever signed in.
  return { ...server, to, from: from ?? z.email().safeParse(server.auth?.user).data ?? to[0] };
}

const NOT_FOR_VISITORS = [
  "PAYPILOT_API_KEY",
  "PAYPILOT_APPROVER_KEY",
  "PAYPILOT_POLICY_FILE",
  "PAYPILOT_WEBHOOK_URL",
  "PAYPILOT_SMTP_URL",
] as const;

function publicDemo({ get, given, faults }: Reader) {
  for (const name of NOT_FOR_VISITORS.filter(given)) {
    faults.push(`${name} cannot be set beside PAYPILOT_PUBLIC_DEMO, where each visitor owns a shop.`);
  }
  return {
    maxShops: get("PAYPILOT_DEMO_MAX_SHOPS") ?? 500,
    shopsPerAddress: get("PAYPILOT_DEMO_SHOPS_PER_ADDRESS") ?? 20,
    shopLifeMs: (get("PAYPILOT_DEMO_SHOP_MINUTES") ?? 60) * MINUTE_MS,
    modelMessagesPerDay: get("PAYPILOT_DEMO_MODEL_MESSAGES_PER_DAY") ?? 1000,
  };
}

function storage({ get, given, faults }: Reader) {
  if (given("DATABASE_URL") && !given("PAYPILOT_SECRET")) {
    faults.push("PAYPILOT_SECRET is missing. With DATABASE_URL, every server needs the same one.");
  }
  return {
    dataDir: get("PAYPILOT_DATA_DIR") ?? resolve(".paypilot"),
    databaseUrl: get("DATABASE_URL"),
    secret: get("PAYPILOT_SECRET"),
  };
}

function machineTimeZone(): string {
  const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
  return timeZone && isTimeZone(timeZone) ? timeZone : "UTC";
}

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}
