import { useEffect, useState } from "react";
import type { CustomerList, CustomerRow } from "@/lib/books/types";
import { withQuery } from "./api";
import { useApi } from "./use-api";

const PAUSE_MS = 250;

/** The customers who fit a name as it is being typed. `current` is false until the typing has paused. */
export function useCustomers(name: string): { customers: CustomerRow[]; current: boolean } {
  const [query, setQuery] = useState(name);
  useEffect(() => {
    const pause = setTimeout(() => setQuery(name), PAUSE_MS);
    return () => clearTimeout(pause);
  }, [name]);
  const path = query ? withQuery("/api/customers", { query }) : null;
  const { data } = useApi<CustomerList>(path, { on: ({ event }) => event === "books" });
  return { customers: data?.customers ?? [], current: query === name };
}
