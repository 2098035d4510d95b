import { useState } from "react";
import type { CustomerRow } from "@/lib/books/types";
import { Choices } from "../ui/choices";
import { Input } from "../ui/field";
import { CustomerField } from "./customer-field";
import { JobDialog, type JobProps } from "./job-dialog";
import { SaleFields, saleOf } from "./sale-fields";
import { useSpend } from "./use-spend";

const WHEN = [
  { value: "false", title: "Charge now", note: "The money is taken." },
  {
    value: "true",
    title: "Place a hold",
    note: "The money is reserved. Capture it within 29 days, or release it.",
  },
];

function hintOf(customer: CustomerRow | undefined): string {
  if (customer?.saved_method) return `${customer.name} pays with ${customer.saved_method}.`;
  if (customer?.saved_method === null)
    return `${customer.name} has no saved payment method. Send them a link that saves one.`;
  return "Someone who has saved a payment method with you.";
}

export function Charge(props: JobProps) {
  const [hold, setHold] = useState(false);
  const { currencyField, mayGoAtOnce, notice } = useSpend("charge");
  const [now, review] = hold ? ["Place hold", "Review hold"] : ["Charge", "Review charge"];
  return (
    <JobDialog
      {...props}
      title="Charge or hold"
      tool="payment_charge"
      submit={mayGoAtOnce ? now : review}
      argumentsOf={saleOf}
    >
      <CustomerField offers={({ saved_method }) => saved_method !== null} hintOf={hintOf} />
      <div className="col-span-2">
        <Choices
          label="When"
          name="hold"
          options={WHEN}
          initial="false"
          onChange={(value) => setHold(value === "true")}
        />
      </div>
      <SaleFields currency={currencyField} />
      <Input label="Order number" name="reference" hint="Optional" maxLength={127} autoComplete="off" />
      {notice}
    </JobDialog>
  );
}
