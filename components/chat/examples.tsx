import { ArrowRight } from "lucide-react";
import { useState } from "react";
import { EXAMPLES, FIRST_EXAMPLES } from "@/lib/shared/examples";
import { useSession } from "../data/session";
import { Dialog } from "../ui/dialog";

type Props = { onAsk(request: string): void; onDraft(request: string): void };

/** The examples name the sample shop's people, so with a real account one is a draft to edit, never sent. */
export function Examples({ onAsk, onDraft }: Props) {
  const { mode } = useSession();
  const [showingAll, setShowingAll] = useState(false);
  function pick(request: string) {
    setShowingAll(false);
    (mode === "simulator" ? onAsk : onDraft)(request);
  }

  return (
    <section aria-label="Examples" className="flex flex-col gap-2">
      <div className="flex justify-between text-sm">
        <h2 className="text-faint">Try asking</h2>
        <button type="button" className="link" onClick={() => setShowingAll(true)}>
          All examples
        </button>
      </div>
      <Requests requests={FIRST_EXAMPLES} onPick={pick} />
      {showingAll && (
        <Dialog title="What you can ask" onClose={() => setShowingAll(false)}>
          <div className="flex flex-col gap-5">
            {EXAMPLES.map(({ topic, requests }) => (
              <div key={topic}>
                <h3 className="mb-2 font-medium text-sm">{topic}</h3>
                <Requests requests={requests} onPick={pick} />
              </div>
            ))}
          </div>
        </Dialog>
      )}
    </section>
  );
}

function Requests({ requests, onPick }: { requests: readonly string[]; onPick(request: string): void }) {
  return (
    <div className="grid gap-2 sm:grid-cols-2">
      {requests.map((request) => (
        <button
          key={request}
          type="button"
          onClick={() => onPick(request)}
          className="group flex items-center justify-between gap-2 rounded-lg border px-3 py-2.5 text-left text-sm hover:border-line-strong hover:bg-subtle"
        >
          {request}
          <ArrowRight className="size-3.5 shrink-0 text-line-strong group-hover:text-accent-ink" />
        </button>
      ))}
    </div>
  );
}
