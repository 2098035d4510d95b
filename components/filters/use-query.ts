import { useSearchParams } from "next/navigation";

type Values<Name extends string> = Partial<Record<Name, string>>;

/** A page's filters live in its address, so that a reload or a shared link shows the same. */
export function useQuery<Name extends string>(): [Values<Name>, (changes: Values<Name>) => void] {
  const values = Object.fromEntries([...useSearchParams()].filter(([, value]) => value)) as Values<Name>;

  function change(changes: Values<Name>) {
    const url = new URL(location.href);
    for (const [name, value] of Object.entries<string | undefined>(changes)) {
      if (value) url.searchParams.set(name, value);
      else url.searchParams.delete(name);
    }
    history.replaceState(null, "", url);
  }
  return [values, change];
}
