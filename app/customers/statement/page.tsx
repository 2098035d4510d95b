"use client";

import { Printer, Users } from "lucide-react";
import Link from "next/link";
import { AsOf } from "@/components/books/as-of";
import { useToday } from "@/components/books/periods";
import { StatementSheet } from "@/components/customers/statement-sheet";
import { withQuery } from "@/components/data/api";
import { useApi } from "@/components/data/use-api";
import { FilterInput } from "@/components/filters/filter-input";
import { useQuery } from "@/components/filters/use-query";
import { Button, buttonClass } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { Empty, Loaded, LoadingPanel } from "@/components/ui/states";
import type { Sender, Statement } from "@/lib/shared/customer";

export default function StatementPage() {
  const today = useToday();
  const [query, change] = useQuery<"customer" | "from" | "to">();
  const { customer: id, from = `${today.slice(0, 4)}-01-01`, to = today } = query;
  const resource = useApi<Statement>(id ? withQuery("/api/customers/statement", { id, from, to }) : null);
  const sender = useApi<Sender>(id ? "/api/letterhead" : null, { on: () => false });
  const back = (
    <Link href={withQuery("/customers", { customer: id })} className={buttonClass()}>
      {id ? "Back to the customer" : "Customers"}
    </Link>
  );

  if (!id) {
    return (
      <Page title="Statement">
        <Empty icon={Users} title="Choose a customer first" action={back} />
      </Page>
    );
  }
  return (
    <Page
      title="Statement"
      actions={
        <>
          {back}
          <Button
            variant="primary"
            icon={Printer}
            disabled={!resource.data}
            busy={!sender.data && !sender.error}
            onClick={() => print()}
          >
            Print
          </Button>
        </>
      }
    >
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-[10rem_10rem]">
        <FilterInput
          type="date"
          required
          label="From"
          value={from}
          onChange={(day) => change({ from: day })}
        />
        <FilterInput type="date" required label="To" value={to} onChange={(day) => change({ to: day })} />
      </div>
      {sender.error && (
        <Notice tone="warn" title="Your own name and address could not be read">
          {sender.error.message}
        </Notice>
      )}
      <Loaded resource={resource} skeleton={<LoadingPanel />}>
        {(statement) => (
          <>
            <StatementSheet statement={statement} sender={sender.data} />
            <AsOf answer={statement} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
