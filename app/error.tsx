"use client";

import { CircleAlert, RotateCw } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";

export default function PageFailed() {
  const reload = (
    <Button icon={RotateCw} onClick={() => location.reload()}>
      Reload
    </Button>
  );
  return (
    <Page title="Something went wrong">
      <Empty icon={CircleAlert} title="This page could not be drawn" action={reload}>
        Your cards and conversations are kept on the server, so a reload loses none of them.
      </Empty>
    </Page>
  );
}
