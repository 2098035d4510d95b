import { Paperclip } from "lucide-react";
import type { DisputeCase as Case } from "@/lib/books/types";
import { cx } from "../ui/cx";
import { Time } from "../ui/time";
import { Part } from "./record";

const AUTHORS = { buyer: "The buyer wrote", seller: "You wrote", paypal: "PayPal wrote" };

/** What has been said and sent in a dispute, oldest first. */
export function DisputeCase({ messages = [], sent }: Partial<Case>) {
  return (
    <>
      {messages.length > 0 && (
        <Part title="Messages">
          {messages.map(({ from, at, message, reply }, index) => (
            <div
              // biome-ignore lint/suspicious/noArrayIndexKey: a message has no id, and new ones come last
              key={index}
              className={cx(
                "rounded-lg px-3 py-2",
                from === "seller" ? "ml-6 bg-accent-soft" : "mr-6 bg-subtle",
              )}
            >
              <Byline at={at}>{AUTHORS[from]}</Byline>
              <p className="wrap-anywhere whitespace-pre-line">{reply ?? <q>{message}</q>}</p>
            </div>
          ))}
        </Part>
      )}
      {sent && (
        <Part title="Evidence sent">
          {sent.length === 0 && <p className="text-muted">None.</p>}
          {sent.map(({ at, reply, parcels, files }, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: evidence has no id
            <div key={index} className="wrap-anywhere rounded-lg border px-3 py-2">
              <Byline at={at}>To PayPal</Byline>
              {parcels.length > 0 && <p>Tracking: {parcels.join(", ")}</p>}
              {reply && <p className="whitespace-pre-line">{reply}</p>}
              {files.length > 0 && (
                <p className="flex gap-1.5">
                  <Paperclip className="mt-0.75 size-3.5 shrink-0 text-faint" />
                  {files.join(", ")}
                </p>
              )}
            </div>
          ))}
        </Part>
      )}
    </>
  );
}

function Byline({ at, children }: { at?: string; children: string }) {
  return (
    <p className="flex flex-wrap justify-between gap-x-3 text-muted text-xs">
      <span className="font-medium">{children}</span>
      {at && <Time at={at} />}
    </p>
  );
}
