import Link from "next/link";
import { usePathname } from "next/navigation";
import { useSession } from "../data/session";
import { buttonClass } from "../ui/button";
import { Notice } from "../ui/notice";

export function PausedNotice() {
  const { can } = useSession();
  const reviewing = usePathname() === "/restore";
  if (reviewing) return null;
  const review = can("owner") && (
    <Link href="/restore" className={buttonClass({ size: "sm" })}>
      Review
    </Link>
  );
  return (
    <Notice tone="warn" title="Sending is paused after a restore" action={review}>
      Nothing goes to PayPal until the owner has reviewed what happened since the backup.
    </Notice>
  );
}
