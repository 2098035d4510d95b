import { type BrowserContext, test as base, expect } from "@playwright/test";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { createSimulator, sampleShop, serveSimulator } from "@/lib/simulator";
import { findChromium, NO_CHROMIUM } from "../../scripts/chromium.js";
import { scriptedModel } from "../../tests/support/model";
import { type Settings, startPayPilot } from "./server";

export { expect };

export const OWNER_KEY = "the-owners-key-for-browser-tests";

type Options = {
  /** "serve" runs against `sim` and `model`. "demo" has its own simulator, the interpreter and no key. */
  command: "serve" | "demo";
  /** Laid over the usual settings. Undefined unsets one. */
  settings: Settings;
  /** False starts from a PayPal account with no history. */
  sample: boolean;
  signedIn: boolean;
};

type Fixtures = {
  /** PayPal's stand-in, which the server reaches over HTTP. */
  sim: ReturnType<typeof createSimulator>;
  /** A script, not a model, behind the real openai client. */
  model: Awaited<ReturnType<typeof scriptedModel>>;
  app: ReturnType<typeof apiOf> & { sql(statement: string): void };
  /** Any other error or warning in the browser's console fails the test. */
  allowInConsole(pattern: RegExp): void;
  /** Another browser, signed in with `key` if one is given. */
  newBrowser(key?: string, options?: object): Promise<BrowserContext>;
  watchConsole: { watch(context: BrowserContext): void; allowed: RegExp[] };
};

/** The server as a program uses it, with the owner's key unless another is given. */
function apiOf(url: string, ownerKey: string | undefined) {
  async function api(path: string, body?: unknown, { method = body ? "POST" : "GET", key = ownerKey } = {}) {
    const headers = { "content-type": "application/json", ...(key && { "x-api-key": key }) };
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    const reply = await response.json();
    // A tool's refusal is an answer.
    if (!response.ok && !reply.status) throw new Error(`${method} ${path}: ${JSON.stringify(reply)}`);
    return reply;
  }
  return {
    url,
    api,
    call: (tool: string, args: object, key?: string) => api(`/api/tools/${tool}`, args, { key }),
    addKey: async (name: string, role: string): Promise<string> =>
      (await api("/api/keys", { name, role })).key,
  };
}

async function signIn(context: BrowserContext, url: string, key: string): Promise<void> {
  await expect(await context.request.post(`${url}/api/session`, { data: { key } })).toBeOK();
}

export const test = base.extend<Options & Fixtures>({
  command: ["serve", { option: true }],
  settings: [{}, { option: true }],
  sample: [true, { option: true }],
  signedIn: [true, { option: true }],

  launchOptions: [
    async ({ launchOptions }, use) => {
      const executablePath = findChromium();
      if (!executablePath) throw new Error(NO_CHROMIUM);
      await use({ ...launchOptions, executablePath });
    },
    { scope: "worker" },
  ],

  async sim({ sample }, use) {
    await use(
      createSimulator({ state: sample ? sampleShop({ now: Date.now() }) : undefined, payoutDelayMs: 0 }),
    );
  },

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async model({}, use) {
    const model = await scriptedModel();
    await use(model);
    await model.close();
    model.verify();
  },

  async app({ command, settings, sim, model }, use, testInfo) {
    const paypal = await serveSimulator(sim, { port: 0 });
    const usual: Settings = {
      PAYPAL_BASE_URL: paypal.url,
      PAYPAL_CLIENT_ID: "client-id",
      PAYPAL_CLIENT_SECRET: "client-secret",
      PAYPILOT_MODEL_BASE_URL: model.url,
      PAYPILOT_MODEL_ID: "scripted",
      PAYPILOT_API_KEY: OWNER_KEY,
    };
    const all = { ...(command === "serve" && usual), ...settings };
    const server = await startPayPilot(command, all);
    try {
      const app = apiOf(server.url, all.PAYPILOT_API_KEY);
      if (command === "serve" && !all.PAYPILOT_POLICY_FILE)
        await app.api("/api/policy", SAMPLE_POLICY, { method: "PUT" });
      const filled = async () => (await app.api("/api/books")).state;
      await expect.poll(filled, { intervals: [100], timeout: 60_000 }).toBe("current");
      await use({ ...app, sql: server.sql });
    } finally {
      await server.stop();
      await paypal.close();
    }
    if (testInfo.status !== testInfo.expectedStatus)
      await testInfo.attach("server", { body: server.output() });
  },

  baseURL: ({ app }, use) => use(app.url),

  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  async watchConsole({}, use) {
    const heard: string[] = [];
    const allowed: RegExp[] = [];
    function watch(context: BrowserContext) {
      context.on("weberror", (failure) => heard.push(String(failure.error().stack)));
      context.on("console", (message) => {
        if (["error", "warning"].includes(message.type()))
          heard.push(`${message.text()} ${message.location().url}`);
      });
    }
    await use({ watch, allowed });
    const unexpected = heard.filter((line) => !allowed.some((pattern) => pattern.test(line)));
    expect(unexpected, "the browser's console").toEqual([]);
  },

  allowInConsole: ({ watchConsole }, use) => use((pattern) => void watchConsole.allowed.push(pattern)),

  async context({ context, app, command, signedIn, watchConsole }, use) {
    watchConsole.watch(context);
    if (command === "serve" && signedIn) await signIn(context, app.url, OWNER_KEY);
    await use(context);
  },

  async newBrowser({ browser, app, watchConsole }, use) {
    const opened: BrowserContext[] = [];
    await use(async (key, options) => {
      const context = await browser.newContext({ baseURL: app.url, ...options });
      opened.push(context);
      watchConsole.watch(context);
      if (key) await signIn(context, app.url, key);
      return context;
    });
    for (const context of opened) await context.close();
  },
});
