import { useState } from "react";
import { useSession } from "../data/session";
import { JobDialog, type JobProps } from "../jobs/job-dialog";
import { OnlyWhen } from "../jobs/only-when";
import { SaleFields, saleOf } from "../jobs/sale-fields";
import { CurrencySelect } from "../policy/currency-select";
import { Choices } from "../ui/choices";
import { Checkbox, Input } from "../ui/field";
import { useLinks } from "./use-links";

const BUYERS = [
  { value: "false", title: "One buyer", note: "It is paid once, within three hours." },
  { value: "true", title: "Many buyers", note: "It sells one thing, again and again, until you close it." },
];

export function NewLink(props: JobProps) {
  const { lacking } = useLinks();
  const [reusable, setReusable] = useState(false);
  const { currency } = useSession();
  return (
    <JobDialog
      {...props}
      title="New link"
      description="You get a link and its QR code. Nobody is emailed."
      tool="checkout_link_create"
      submit="Make the link"
      argumentsOf={saleOf}
    >
      {!lacking && (
        <div className="col-span-2">
          <Choices
            label="Who pays it"
            name="reusable"
            options={BUYERS}
            initial="false"
            onChange={(value) => setReusable(value === "true")}
          />
        </div>
      )}
      <SaleFields single={reusable} currency={<CurrencySelect defaultValue={currency} />} />
      <OnlyWhen shown={!reusable}>
        <Input label="Order number" name="reference" hint="Optional" maxLength={127} autoComplete="off" />
        <Checkbox name="save" value="true" className="col-span-2 text-sm">
          Save their payment method, so that you can charge it later
        </Checkbox>
      </OnlyWhen>
    </JobDialog>
  );
}
