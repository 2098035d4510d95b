import type { AsOf as Freshness } from "@/lib/books/types";
import { Notice } from "../ui/notice";
import { Ago, Time } from "../ui/time";

export function AsOf({ answer }: { answer: Freshness }) {
  return (
    <span className="text-faint text-xs">
      As of <Ago at={answer.as_of} />
      {answer.reported_until && (
        <>
          . PayPal has reported up to <Time at={answer.reported_until} />
        </>
      )}
    </span>
  );
}

/** What an answer may lack. */
export function Caveat({ answer }: { answer: Pick<Freshness, "notice"> }) {
  return answer.notice ? <Notice>{answer.notice}</Notice> : null;
}
