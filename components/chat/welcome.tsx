import type { ReactNode } from "react";
import type { Overview } from "@/lib/books/types";
import { AttentionGroups } from "../attention/attention-groups";
import { Figure, Figures } from "../books/figures";
import { useApi } from "../data/use-api";
import { Failures, known } from "../overview/section";
import { Loaded } from "../ui/states";

/** An empty chat: the balance, and what needs attention. */
export function Welcome({ corner, children }: { corner: ReactNode; children: ReactNode }) {
  const overview = useApi<Overview>("/api/overview", { on: ({ event }) => event === "books" });
  return (
    <div className="flex flex-col gap-5 sm:gap-6">
      <div className="flex items-center justify-between">
        <h1 className="font-semibold text-2xl tracking-tight sm:text-[1.75rem]">What needs doing today?</h1>
        {corner}
      </div>
      <section
        aria-label="Needs attention"
        className="divide-y overflow-clip rounded-xl border bg-raised shadow-card"
      >
        <Loaded resource={overview}>{(data) => <Standing overview={data} />}</Loaded>
        <AttentionGroups />
      </section>
      {children}
    </div>
  );
}

function Standing({ overview }: { overview: Overview }) {
  const { balance, takings, receivables, sync } = overview;
  return (
    <div className="flex flex-col gap-3 p-4 sm:px-5">
      <Figures columns="@xl:grid-cols-3">
        <Figure label="Balance" amounts={known(balance)?.balances} />
        <Figure label="Owed to you" amounts={known(receivables)?.outstanding} />
        <Figure label="Sales, last 30 days" amounts={known(takings)?.sales} className="@max-xl:hidden" />
      </Figures>
      <Failures overview={overview} />
      {sync.state === "filling" && (
        <p className="text-faint text-xs">Still reading your PayPal history, so these may be partial.</p>
      )}
    </div>
  );
}
