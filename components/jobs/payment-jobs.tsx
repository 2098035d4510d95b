import { CreditCard, PackageX, Repeat, Send } from "lucide-react";
import type { Ask } from "../books/use-gate";
import { Charge } from "./charge";
import { JobButton } from "./job-button";
import { NewSubscription } from "./new-subscription";
import { PayVendor } from "./pay-vendor";
import { Recall } from "./recall";

/** What starts from the Payments page. What is done to one payment is in its drawer. */
export function PaymentJobs({ ask }: { ask: Ask }) {
  return (
    <div className="grid grid-cols-2 gap-2 empty:hidden md:flex">
      <JobButton ask={ask} opens={PayVendor} icon={Send}>
        Pay a vendor
      </JobButton>
      <JobButton ask={ask} opens={Charge} icon={CreditCard}>
        Charge or hold
      </JobButton>
      <JobButton ask={ask} opens={NewSubscription} icon={Repeat}>
        New subscription
      </JobButton>
      <JobButton ask={ask} opens={Recall} icon={PackageX}>
        Recall an item
      </JobButton>
    </div>
  );
}
