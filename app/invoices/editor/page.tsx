"use client";

import { useSession } from "@/components/data/session";
import { useApi } from "@/components/data/use-api";
import { useQuery } from "@/components/filters/use-query";
import { Editor } from "@/components/invoices/editor/editor";
import { isOpen } from "@/components/invoices/standing";
import { Notice } from "@/components/ui/notice";
import { Page } from "@/components/ui/page";
import { Loaded, LoadingPanel } from "@/components/ui/states";
import type { InvoiceDetail } from "@/lib/books/types";

export default function InvoiceEditorPage() {
  const [{ edit, copy }] = useQuery<"edit" | "copy">();
  const id = edit ?? copy;
  const resource = useApi<InvoiceDetail>(id ? `/api/invoices/${encodeURIComponent(id)}` : null);
  const number = resource.data?.number;
  const mayAsk = useSession().can("agent");
  return (
    <Page
      title={edit ? `Edit invoice ${number ?? ""}`.trim() : "New invoice"}
      description={!edit && number && `A copy of invoice ${number}`}
    >
      {!mayAsk && <Notice>Your key can read invoices, and cannot write them.</Notice>}
      {mayAsk && !id && <Editor />}
      {mayAsk && id && (
        <Loaded key={`${edit} ${copy}`} resource={resource} skeleton={<LoadingPanel />}>
          {(invoice) =>
            edit ? (
              <>
                {!isOpen(invoice) && (
                  <Notice tone="warn">Only a draft, or an invoice that is still owed, can be changed.</Notice>
                )}
                <Editor editing={invoice} />
              </>
            ) : (
              <Editor copying={invoice} />
            )
          }
        </Loaded>
      )}
    </Page>
  );
}
