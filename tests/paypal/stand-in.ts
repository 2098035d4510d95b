import { onTestFinished, vi } from "vitest";
import { createSimulator, serveSimulator } from "@/lib/simulator";
import { scratchFolder } from "../support/store";

/** The simulator on loopback, the settings that lead to it, and what a command prints. */
export async function standIn() {
  const credentials = { clientId: "id", clientSecret: "the-secret" };
  const sim = createSimulator({ credentials });
  const server = await serveSimulator(sim);
  const lines: string[] = [];
  for (const stream of ["log", "error"] as const) {
    vi.spyOn(console, stream).mockImplementation((line) => lines.push(line));
  }
  onTestFinished(() => {
    vi.restoreAllMocks();
    return server.close();
  });
  const env = {
    PAYPAL_BASE_URL: server.url,
    PAYPAL_CLIENT_ID: credentials.clientId,
    PAYPAL_CLIENT_SECRET: credentials.clientSecret,
    PAYPILOT_API_KEY: "a-long-key-for-the-test",
    PAYPILOT_TIME_ZONE: "UTC",
    PAYPILOT_DATA_DIR: scratchFolder(),
  };
  return { sim, env, printed: () => lines.join("\n") };
}
