"use client";

import { PAYMENT_KINDS } from "@/components/books/payment-table";
import { useGate } from "@/components/books/use-gate";
import { withQuery } from "@/components/data/api";
import { useApi } from "@/components/data/use-api";
import { useDrawer, useQuery } from "@/components/filters/use-query";
import { PaymentJobs } from "@/components/jobs/payment-jobs";
import { Disputes } from "@/components/payments/disputes";
import { PaymentDrawer } from "@/components/payments/payment-drawer";
import { type Filter, Payments } from "@/components/payments/payments";
import { Page } from "@/components/ui/page";
import { Tabs } from "@/components/ui/tabs";
import type { PaymentList } from "@/lib/books/types";

const KINDS = [
  ...Object.entries(PAYMENT_KINDS).map(([value, { tab }]) => ({ value, label: tab })),
  { value: "dispute", label: "Disputes" },
];

export default function PaymentsPage() {
  const [query, change] = useQuery<Filter | "kind" | "page" | "untracked">();
  const { q, amount, from, to, page } = query;
  const { id: payment, close } = useDrawer("payment");
  const kind = KINDS.find(({ value }) => value === query.kind)?.value ?? "received";
  const untracked = kind === "received" && query.untracked ? "true" : undefined;
  const resource = useApi<PaymentList>(
    kind === "dispute"
      ? null
      : withQuery("/api/payments", { kind, query: q, amount, from, to, untracked, page }),
  );
  const { ask, dialog } = useGate();

  return (
    <Page title="Payments" actions={<PaymentJobs ask={ask} />}>
      <Tabs
        label="Kind"
        options={KINDS}
        value={kind}
        onChange={(value) => change({ kind: value, page: "" })}
      />
      {kind === "dispute" ? <Disputes /> : <Payments kind={kind} resource={resource} />}
      {payment && (
        <PaymentDrawer
          key={payment}
          id={payment}
          row={resource.data?.payments.find(({ id }) => id === payment)}
          ask={ask}
          onClose={close}
        />
      )}
      {dialog}
    </Page>
  );
}
