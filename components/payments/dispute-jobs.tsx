import { useRef, useState } from "react";
import type { StatusReport } from "@/lib/books/types";
import { MAX_EVIDENCE_BYTES } from "@/lib/shared/evidence";
import { RequestForm } from "../books/request-form";
import type { Ask } from "../books/use-gate";
import { ApiError, api, toApiError, withQuery } from "../data/api";
import { Button } from "../ui/button";
import { FileInput, TextArea } from "../ui/field";
import type { Fields } from "../ui/form";
import { ParcelFields } from "./tracking";

type FormProps = { report: StatusReport; onReview(fields: object): Promise<boolean>; onClose(): void };

/** Only the responses that PayPal takes now. */
export function DisputeJobs({ report, ask }: { report: StatusReport; ask: Ask }) {
  const [form, setForm] = useState<"message" | "evidence">();
  const responses = report.dispute?.responses ?? [];
  const run = (response: string, fields?: object) =>
    ask({
      title: "Answer the dispute",
      tool: "dispute_respond",
      args: { dispute: report.id, response, ...fields },
      inForm: fields !== undefined,
    });
  if (form) {
    const Form = form === "message" ? ReplyForm : EvidenceForm;
    return (
      <div className="-mx-1 max-h-[62dvh] w-full grow overflow-y-auto px-1">
        <Form report={report} onReview={(fields) => run(form, fields)} onClose={() => setForm(undefined)} />
      </div>
    );
  }
  if (responses.length === 0)
    return <p className="text-muted text-sm">PayPal takes no response from here now.</p>;
  return (
    <>
      {responses.includes("accept") && (
        <Button variant="danger" className="sm:mr-auto" onClick={() => run("accept")}>
          Accept and refund
        </Button>
      )}
      {responses.includes("evidence") && (
        <Button
          variant={responses.includes("message") ? "secondary" : "primary"}
          onClick={() => setForm("evidence")}
        >
          Give evidence
        </Button>
      )}
      {responses.includes("message") && (
        <Button variant="primary" onClick={() => setForm("message")}>
          Reply
        </Button>
      )}
    </>
  );
}

const numbered = ({ tracking = [] }: StatusReport) => tracking.filter(({ number }) => number);

function ReplyForm({ report, onReview, onClose }: FormProps) {
  const told = (number = "") => report.dispute?.messages?.some(({ reply }) => reply?.includes(number));
  const news = numbered(report)
    .filter(({ number }) => !told(number))
    .map(({ carrier, number }) => `${carrier ? `with ${carrier}, ` : "under "}tracking number ${number}`);
  const draft = news.length > 0 ? `Your order was sent ${news.join(", and ")}.` : undefined;
  return (
    <RequestForm name="Reply" onReview={onReview} onClose={onClose}>
      <TextArea
        label="Message to the buyer"
        name="message"
        hint={draft && "Drafted from the payment's tracking. Change it as you like."}
        defaultValue={draft}
        className="col-span-2"
        rows={4}
        maxLength={2000}
        required
        autoFocus
      />
    </RequestForm>
  );
}

function EvidenceForm({ report, onReview, onClose }: FormProps) {
  const chooser = useRef<HTMLInputElement>(null);
  const parcels = numbered(report);
  const sole = parcels.length === 1 ? parcels[0] : undefined;

  async function review({ carrier, number, message }: Fields) {
    const chosen = chooser.current?.files?.[0];
    const file = chosen && (await upload(chosen));
    // Left to the tool, the payment's own number is checked again at the Confirm.
    const unchanged = carrier === sole?.carrier && number === sole?.number;
    return onReview({ ...(!unchanged && { carrier, number }), message, file });
  }

  return (
    <RequestForm name="Evidence" onReview={review} onClose={onClose}>
      <ParcelFields parcel={sole} />
      {parcels.length > 0 && (
        <p className="col-span-2 -mt-1 text-faint text-sm">
          {sole
            ? "From the payment's tracking."
            : `Left empty, the payment's ${parcels.length} numbers are sent.`}
        </p>
      )}
      <TextArea
        label="Note to PayPal (optional)"
        name="message"
        className="col-span-2"
        rows={2}
        maxLength={2000}
      />
      <FileInput
        ref={chooser}
        label="File (optional)"
        name="file"
        hint="A JPG, GIF, PNG or PDF, under 10 MB."
        accept="image/jpeg,image/gif,image/png,application/pdf"
        className="col-span-2"
      />
    </RequestForm>
  );
}

/** Gives its id. Whatever goes wrong is shown beside the file's field. */
async function upload(file: File): Promise<string> {
  try {
    if (file.size > MAX_EVIDENCE_BYTES)
      throw new ApiError(413, {
        code: "body_too_large",
        message: "PayPal takes only a file of under 10 MB.",
      });
    const path = withQuery("/api/evidence", { name: file.name });
    return (await api<{ file: { file_id: string } }>(path, { body: file })).file.file_id;
  } catch (error) {
    const { status, code, message } = toApiError(error);
    throw new ApiError(status, { code, message, details: { arguments: { file: message } } });
  }
}
