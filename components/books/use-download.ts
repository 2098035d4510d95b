import { Download } from "lucide-react";
import { errorOf, request } from "../data/api";
import { useSubmit } from "../data/use-submit";

/** Fetches a file before saving it, so that a failure is a sentence on the page and never a file of error text. */
export function useDownload(path: string) {
  const { submit, busy, error, dismiss } = useSubmit(async () => {
    const response = await request(path, { accept: "*/*" });
    if (!response.ok) throw await errorOf(response);
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await response.blob());
    link.download = /filename="([^"]+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1] ?? "";
    link.click();
    URL.revokeObjectURL(link.href);
  });
  return { button: { icon: Download, busy, onClick: () => submit() }, error, dismiss };
}
