"use client";

import { Lock, RotateCw } from "lucide-react";
import { useSession } from "@/components/data/session";
import { useApi } from "@/components/data/use-api";
import { POLICY_PATH } from "@/components/data/use-policy";
import { ApprovalRules } from "@/components/policy/approval-rules";
import { Catalog } from "@/components/policy/catalog";
import { Limits } from "@/components/policy/limits";
import { Trial } from "@/components/policy/trial";
import { Vendors } from "@/components/policy/vendors";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { Loaded, LoadingPanel } from "@/components/ui/states";
import type { PolicyReply } from "@/lib/policy/replies";

export default function PolicyPage() {
  const resource = useApi<PolicyReply>(POLICY_PATH, { on: ({ event }) => event !== "books" });
  return (
    <Page
      title="Policy"
      description="Checked when money is asked for, and again at Confirm. No tool can change it."
    >
      {resource.error?.code === "policy_unavailable" ? (
        <Notice
          tone="bad"
          title="The policy cannot be read"
          action={
            <Button size="sm" icon={RotateCw} onClick={resource.reload}>
              Read it again
            </Button>
          }
        >
          {resource.error.message}
        </Notice>
      ) : (
        <Loaded resource={resource} skeleton={<LoadingPanel />}>
          {(reply) => <Rules reply={reply} />}
        </Loaded>
      )}
    </Page>
  );
}

function Rules({ reply }: { reply: PolicyReply }) {
  const editable = useSession().can("owner") && reply.source === "page";
  return (
    <>
      {!editable && (
        <Notice icon={Lock}>
          {reply.source === "file"
            ? "This policy comes from the file that PAYPILOT_POLICY_FILE names. Change it there: it is read afresh at every check."
            : "Only the owner can change the policy."}
        </Notice>
      )}
      <div className="grid grid-cols-1 items-start gap-5 xl:grid-cols-[minmax(0,1fr)_22rem]">
        <div className="flex flex-col gap-5">
          <Limits reply={reply} editable={editable} />
          <Vendors reply={reply} editable={editable} />
          <Catalog reply={reply} editable={editable} />
        </div>
        <div className="flex flex-col gap-5">
          <Trial reply={reply} />
          <ApprovalRules reply={reply} editable={editable} />
        </div>
      </div>
    </>
  );
}
