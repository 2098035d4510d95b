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

/** The record whose drawer is open, kept in the address. Opening is a step in the history, so Back closes it. */
export function useDrawer(name: string) {
  const [values, change] = useQuery();
  return {
    id: values[name],
    open(id: string) {
      const url = new URL(location.href);
      url.searchParams.set(name, id);
      history.pushState({ drawer: name }, "", url);
    },
    close() {
      // One that a link opened has no step of its own to undo.
      if (history.state?.drawer !== name) return change({ [name]: "" });
      // This forgets the step, so that a double click goes back only once.
      change({});
      history.back();
    },
  };
}
