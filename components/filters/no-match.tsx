import { SearchX } from "lucide-react";
import { Button } from "../ui/button";
import { Empty } from "../ui/states";

export function NoMatch({ onClear }: { onClear(): void }) {
  return (
    <Empty icon={SearchX} title="Nothing matches" action={<Button onClick={onClear}>Clear filters</Button>}>
      Check the spelling, or try fewer words.
    </Empty>
  );
}
