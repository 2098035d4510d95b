import { useSession } from "../data/session";
import { CurrencySelect } from "../policy/currency-select";
import { Input, Select } from "../ui/field";
import { CustomerField } from "./customer-field";
import { JobDialog, type JobProps } from "./job-dialog";

const INTERVALS = ["day", "week", "month", "quarter", "year"];

export function NewSubscription(props: JobProps) {
  const { currency } = useSession();
  return (
    <JobDialog
      {...props}
      title="New subscription"
      description="You get a link to give the customer. Billing starts once they approve it."
      tool="subscription_create"
      submit="Make the link"
    >
      <CustomerField
        offers={({ email }) => Boolean(email)}
        hintOf={() => "A customer, or the name of someone new."}
      />
      <Input
        label="Email"
        name="email"
        type="email"
        hint="Only for someone new"
        autoComplete="off"
        className="col-span-2"
      />
      <Input label="Amount" name="amount" inputMode="decimal" autoComplete="off" required />
      <CurrencySelect defaultValue={currency} />
      <Select label="How often" name="interval" defaultValue="month">
        {INTERVALS.map((interval) => (
          <option key={interval} value={interval}>
            Every {interval}
          </option>
        ))}
      </Select>
      <Input label="What it is for" name="description" maxLength={80} autoComplete="off" />
    </JobDialog>
  );
}
