"use client";

import { SearchX } from "lucide-react";
import Link from "next/link";
import { buttonClass } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";

export default function NotFound() {
  const home = (
    <Link href="/" className={buttonClass()}>
      Go to the chat
    </Link>
  );
  return (
    <Page title="Not found">
      <Empty icon={SearchX} title="There is no page at this address" action={home} />
    </Page>
  );
}
