import { ArrowRight } from "lucide-react";
import { useState } from "react";
import type { Suggestions } from "@/lib/tools/suggestions";
import { useSession } from "../data/session";
import { useApi } from "../data/use-api";
import { Dialog } from "../ui/dialog";
import { Skeleton } from "../ui/states";

type Props = { onAsk(request: string): void; onDraft(request: string): void };

/** For a key that only reads. */
const questionsIn = ({ topics }: Suggestions) =>
  topics
    .flatMap(({ requests }) => requests)
    .filter((request) => request.endsWith("?"))
    .slice(0, 4);

/** An example's amount is made up, so with a real account one is a draft to edit, never sent. */
export function Examples({ onAsk, onDraft }: Props) {
  const { can, mode } = useSession();
  const [showingAll, setShowingAll] = useState(false);
  const { data, error } = useApi<Suggestions>("/api/suggestions", { on: ({ event }) => event === "books" });
  function pick(request: string) {
    setShowingAll(false);
    (mode === "simulator" ? onAsk : onDraft)(request);
  }

  if (!data) return error ? null : <Skeleton className="h-44" />;
  return (
    <section aria-label="Examples" className="flex flex-col gap-2">
      <div className="flex justify-between text-sm">
        <h2 className="text-faint">Try asking</h2>
        {can("agent") && (
          <button type="button" className="link" onClick={() => setShowingAll(true)}>
            All examples
          </button>
        )}
      </div>
      <Requests requests={can("agent") ? data.first : questionsIn(data)} onPick={pick} />
      {showingAll && (
        <Dialog title="What you can ask" onClose={() => setShowingAll(false)}>
          <div className="flex flex-col gap-5">
            {data.topics.map(({ topic, requests }) => (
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
