import Link from "next/link";
import { useState } from "react";
import type { ScheduleKind } from "@/lib/shared/schedule";
import type { Day } from "@/lib/shared/time";
import { RequestForm } from "../books/request-form";
import type { Ask } from "../books/use-gate";
import { usePolicy } from "../data/use-policy";
import { Dialog } from "../ui/dialog";
import { Input, Select } from "../ui/field";
import { Tabs } from "../ui/tabs";
import { argumentsOf, TermsFields } from "./fields";

const KINDS = [
  { value: "invoice", label: "Invoice" },
  { value: "payout", label: "Payout" },
  { value: "chase", label: "Chasing" },
];

const TOOLS = { invoice: "invoice_create", payout: "payout_send", chase: "invoice_remind" };

export function NewSchedule({ today, ask, onClose }: { today: Day; ask: Ask; onClose(): void }) {
  const [kind, setKind] = useState<ScheduleKind>("invoice");
  return (
    <Dialog title="New schedule" description="One Confirm approves the whole series." onClose={onClose}>
      <div className="flex flex-col gap-4">
        <Tabs
          label="Kind"
          options={KINDS}
          value={kind}
          onChange={(value) => setKind(value as ScheduleKind)}
        />
        <RequestForm
          key={kind}
          name="Schedule"
          onReview={(fields) =>
            ask({
              title: "Start a schedule",
              tool: TOOLS[kind],
              args: argumentsOf(kind, fields),
              inForm: true,
            })
          }
          onClose={onClose}
        >
          {kind === "invoice" && (
            <>
              <Input label="Customer" name="customer" maxLength={254} required data-autofocus />
              <Input label="Email" name="email" type="email" hint="Only for someone new" />
              <Input label="What it is for" name="description" maxLength={200} className="col-span-2" />
            </>
          )}
          {kind === "payout" && <PayoutFields />}
          <TermsFields kind={kind} today={today} />
        </RequestForm>
      </div>
    </Dialog>
  );
}

function PayoutFields() {
  const vendors = usePolicy(true).data?.policy.vendors;
  const none = vendors?.length === 0 && (
    <>
      The owner adds vendors on the{" "}
      <Link href="/policy" className="underline">
        Policy page
      </Link>
      .
    </>
  );
  return (
    <>
      <Select label="Vendor" name="vendor" hint={none || undefined} className="col-span-2" required>
        <option value="">Choose a vendor</option>
        {vendors?.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
      <Input label="Memo to the vendor" name="memo" maxLength={1000} className="col-span-2" />
    </>
  );
}
