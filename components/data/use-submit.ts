import { useRef, useState } from "react";
import { type ApiError, toApiError } from "./api";

/** Runs one request at a time for a button or form, and keeps its error. */
export function useSubmit<Args extends unknown[]>(work: (...args: Args) => Promise<unknown>) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<ApiError>();
  const running = useRef(false);

  async function submit(...args: Args): Promise<void> {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setError(undefined);
    try {
      await work(...args);
    } catch (thrown) {
      setError(toApiError(thrown));
    }
    running.current = false;
    setBusy(false);
  }

  return { submit, busy, error, dismiss: () => setError(undefined) };
}
