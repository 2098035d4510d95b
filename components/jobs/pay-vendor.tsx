import { Store } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { useSession } from "../data/session";
import { usePolicy } from "../data/use-policy";
import { buttonClass } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Input, Select } from "../ui/field";
import { Empty } from "../ui/states";
import { JobDialog, type JobProps } from "./job-dialog";
import { useSpend } from "./use-spend";

const TITLE = "Pay a vendor";

export function PayVendor(props: JobProps) {
  const { data, error } = usePolicy(true);
  const [chosen, setChosen] = useState("");
  const { currencyField, mayGoAtOnce, notice } = useSpend("payout");
  const vendors = data?.policy.vendors;
  if (vendors?.length === 0) return <NoVendors onClose={props.onClose} />;
  const email = vendors?.find(({ name }) => name === chosen)?.email;
  const isFirst = email && data?.new_addresses.includes(email);
  return (
    <JobDialog {...props} title={TITLE} tool="payout_send" submit={mayGoAtOnce ? "Pay" : "Review payout"}>
      <Select
        label="Vendor"
        name="vendor"
        hint={email ? `Paid at ${email}${isFirst ? ", for the first time" : ""}` : error?.message}
        onChange={({ target }) => setChosen(target.value)}
        className="col-span-2"
        required
        data-autofocus
      >
        <option value="">Choose a vendor</option>
        {vendors?.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
      <Input label="Amount" name="amount" inputMode="decimal" autoComplete="off" required />
      {currencyField}
      <Input
        label="Bill number"
        name="deal"
        hint="Optional. A bill is paid only once."
        maxLength={127}
        autoComplete="off"
        className="max-sm:col-span-2"
      />
      <Input
        label="Memo"
        name="memo"
        hint="Optional. The vendor sees it."
        maxLength={1000}
        autoComplete="off"
        className="max-sm:col-span-2"
      />
      {notice}
      <p className="col-span-2 text-muted text-sm">
        To pay later or regularly, use{" "}
        <Link href="/schedules" prefetch={false} className="link">
          Schedules
        </Link>
        . To pay a list, use{" "}
        <Link href="/batches" prefetch={false} className="link">
          Batches
        </Link>
        .
      </p>
    </JobDialog>
  );
}

function NoVendors({ onClose }: Pick<JobProps, "onClose">) {
  const add = useSession().can("owner") && (
    <Link href="/policy" prefetch={false} className={buttonClass({ variant: "primary" })}>
      Add a vendor
    </Link>
  );
  return (
    <Dialog title={TITLE} onClose={onClose}>
      <Empty icon={Store} title="There are no vendors yet" action={add}>
        A payout goes only to a vendor whom the owner has listed in the policy.
      </Empty>
    </Dialog>
  );
}
