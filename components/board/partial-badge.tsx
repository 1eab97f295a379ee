import { Badge } from "@/components/ui/notice";
import { partialNote, type Attempts } from "@/lib/leaderboard/rankings/entries";

export function PartialBadge({ run }: { run: Attempts }) {
  const note = partialNote(run);
  return note && <Badge tone="warn">{note}</Badge>;
}
