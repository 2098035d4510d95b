import { Pencil, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "../ui/button";
import { Panel } from "../ui/panel";

type Named = { name: string };

/** The list with `entry` in place of the one that it was, or at its end. */
export function withEntry<Entry extends Named>(list: Entry[], was: Named | undefined, entry: Entry): Entry[] {
  const index = list.findIndex(({ name }) => name === was?.name);
  return index < 0 ? [...list, entry] : list.with(index, entry);
}

export function withoutEntry<Entry extends Named>(list: Entry[], gone: Named): Entry[] {
  return list.filter(({ name }) => name !== gone.name);
}

type Props<Entry> = {
  title: string;
  description: string;
  noun: string;
  none: string;
  entries: Entry[];
  /** Absent where the policy cannot be changed. Given no entry, it adds one. */
  onEdit?(entry?: Entry): void;
  children(entry: Entry): ReactNode;
};

/** The vendors, or the catalog. */
export function Entries<Entry extends Named>({
  title,
  description,
  noun,
  none,
  entries,
  onEdit,
  children,
}: Props<Entry>) {
  const add = onEdit && (
    <Button size="sm" icon={Plus} onClick={() => onEdit()}>
      Add {noun}
    </Button>
  );
  return (
    <Panel flush title={title} description={description} actions={add}>
      {entries.length === 0 && <p className="px-4 py-6 text-center text-muted text-sm">{none}</p>}
      <ul aria-label={title} className="divide-y text-sm">
        {entries.map((entry) => (
          <li key={entry.name} className="flex min-h-12 items-center gap-3 px-4 py-2">
            {children(entry)}
            {onEdit && (
              <IconButton
                icon={Pencil}
                label={`Edit ${entry.name}`}
                className="-mr-1.5"
                onClick={() => onEdit(entry)}
              />
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
