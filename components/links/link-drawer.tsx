import { Unlink } from "lucide-react";
import Link from "next/link";
import type { LinkRow } from "@/lib/shared/links";
import { Headline } from "../books/record";
import type { Ask } from "../books/use-gate";
import { withQuery } from "../data/api";
import { useSession } from "../data/session";
import { Badge } from "../ui/badge";
import { Button, buttonClass } from "../ui/button";
import { Copyable } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { Fact, Facts } from "../ui/facts";
import QrCode from "../ui/qr-code";
import { Empty } from "../ui/states";
import { Time } from "../ui/time";

type Props = { link: LinkRow | undefined; ask: Ask; onClose(): void };

export function LinkDrawer({ link, ask, onClose }: Props) {
  const { can } = useSession();
  const title = "Close the link";
  const footer = link && (
    <>
      {can("agent") && (
        <Button
          variant="danger"
          className="sm:mr-auto"
          onClick={() => ask({ title, tool: "checkout_link_close", args: { link: link.id } })}
        >
          {title}
        </Button>
      )}
      <Link href={withQuery("/payments", { q: link.item })} prefetch={false} className={buttonClass()}>
        Payments for this item
      </Link>
    </>
  );
  return (
    <Dialog drawer title="Reusable link" footer={footer} onClose={onClose}>
      {link ? <Details link={link} /> : <Empty icon={Unlink} title="This link is not among the open ones" />}
    </Dialog>
  );
}

function Details({ link: { id, item, price, url, created_at } }: { link: LinkRow }) {
  return (
    <div className="flex flex-col gap-5">
      <Headline amount={price} name={item}>
        <Badge tone="good">Open</Badge>
      </Headline>
      {url && <QrCode text={url} label="QR code of the link" saveAs={id} />}
      <Facts>
        {url && (
          <Fact label="Link">
            <Copyable label="the link" value={url} href={url} />
          </Fact>
        )}
        {created_at && (
          <Fact label="Made">
            <Time at={created_at} />
          </Fact>
        )}
        <Fact label="PayPal id">
          <Copyable label="the id" value={id} />
        </Fact>
      </Facts>
      <p className="text-muted text-sm">
        PayPal can take up to three hours to report a payment of this link.
      </p>
    </div>
  );
}
