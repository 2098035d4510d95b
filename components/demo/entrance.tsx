import { ArrowRight, EyeOff, MessageSquare, ShieldCheck } from "lucide-react";
import { useState } from "react";
import { api } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { Doorstep } from "../shell/sign-in";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { forgetTour } from "./use-tour-place";

const PROMISES = [
  { icon: MessageSquare, text: "Invoice, refund and pay vendors for a small pottery, just by asking." },
  { icon: ShieldCheck, text: "A spending policy and your Confirm release the money, exactly once." },
  { icon: EyeOff, text: "PayPal is simulated. Your shop is yours alone, and is deleted when it closes." },
];

/** A fresh shop, in place of any that this browser has. */
export async function openShop(): Promise<void> {
  await api("/api/demo/shop", { method: "POST" });
  forgetTour();
}

/** A shop opens only on a click, so that no crawler uses one up. */
export default function Entrance({ closed }: { closed: boolean }) {
  const [cookieRefused, setCookieRefused] = useState(false);
  const { submit, busy, error } = useSubmit(async () => {
    await openShop();
    await api("/api/session").then(
      () => location.assign("/"),
      () => setCookieRefused(true),
    );
  });
  return (
    <Doorstep title={closed ? "Your sample shop has closed" : "Run a PayPal account by chatting"}>
      <ul className="flex flex-col gap-3.5">
        {PROMISES.map(({ icon: Icon, text }) => (
          <li key={text} className="flex gap-3 text-muted">
            <Icon className="mt-0.75 size-4 shrink-0 text-accent-ink" />
            {text}
          </li>
        ))}
      </ul>
      {error && <Notice tone="bad">{error.message}</Notice>}
      {cookieRefused && <Notice tone="bad">Allow this site a cookie, which leads you to your shop.</Notice>}
      <Button variant="primary" icon={ArrowRight} busy={busy} onClick={() => submit()}>
        {closed ? "Open a new one" : "Open my sample shop"}
      </Button>
      <p className="border-t pt-4 text-muted text-sm">
        There is no sign-up. Type nothing private: the demo's host, and any model it uses, can read the chat.
      </p>
    </Doorstep>
  );
}
