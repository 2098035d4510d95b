import { createHash } from "node:crypto";
import { clockTime } from "../books/fresh";
import { MINUTE_MS, SECOND_MS } from "../shared/time";
import { isLoopback } from "../system/loopback";
import { EVENTS, messageOf, type Notice, type Receiver } from "./notice";

export type EmailSettings = {
  host: string;
  port: number;
  /** TLS from the first byte, and not by STARTTLS. */
  secure: boolean;
  auth?: { user: string; pass: string };
  from: string;
  to: string[];
};

const STEP_MS = 10 * SECOND_MS;

export function emailReceiver(email: EmailSettings, timeZone: string): Receiver {
  return {
    name: "email",
    events: EVENTS,
    claimMs: 3 * MINUTE_MS,
    // Every payment in the chat waits, and most are confirmed within seconds.
    patienceMs: 2 * MINUTE_MS,
    async deliver(notice) {
      try {
        await (await connect(email)).sendMail(mailOf(email, notice, timeZone));
        return undefined;
      } catch (error) {
        return { why: error instanceof Error ? error.message : String(error) };
      }
    },
  };
}

/** Connects and signs in, and sends nothing. */
export async function tryMailServer(email: EmailSettings): Promise<void> {
  await (await connect(email)).verify();
}

async function connect({ host, port, secure, auth }: EmailSettings) {
  const { createTransport } = await import("nodemailer");
  return createTransport({
    host,
    port,
    secure,
    auth,
    // A password never crosses a network in the clear, and a relay on this machine seldom has a certificate.
    requireTLS: auth !== undefined && !isLoopback(host),
    ignoreTLS: isLoopback(host),
    dnsTimeout: STEP_MS,
    connectionTimeout: STEP_MS,
    greetingTimeout: STEP_MS,
    socketTimeout: STEP_MS,
  });
}

/** Plain text alone, so that nothing a buyer wrote can be markup. */
function mailOf({ from, to }: EmailSettings, notice: Notice, timeZone: string) {
  const { heading, summary, details, link } = messageOf(notice);
  const until = link.until ? ` by ${clockTime({ timeZone }, Date.parse(link.until))}` : "";
  const paragraphs = [
    summary,
    details.map((line) => `- ${line}`).join("\n"),
    `${link.label}${until}:\n${link.url}`,
  ];
  return {
    from: { name: "PayPilot", address: from },
    to,
    subject: `${heading}: ${summary}`,
    text: `${paragraphs.filter(Boolean).join("\n\n")}\n`,
    // The same at each attempt, so that a mailbox can drop a second copy.
    messageId: `<${createHash("sha256").update(notice.id).digest("hex").slice(0, 32)}@${from.split("@")[1]}>`,
    headers: { "Auto-Submitted": "auto-generated" },
  };
}
