import { Badge } from "@/components/ui/notice";
import type { Standing } from "@/lib/leaderboard/rankings/entries";
import { STANDING_WORDS } from "@/lib/leaderboard/rankings/standing-words";

export function StandingBadge({ standing }: { standing: Standing }) {
  const { label, help } = STANDING_WORDS[standing];
  return (
    <Badge title={help} tone={standing === "verified" ? "good" : "plain"}>
      {label}
    </Badge>
  );
}

export const TunedBadge = () => (
  <Badge tone="warn" title="Its prompt was tuned on the documents that it is scored on.">
    Tuned on test set
  </Badge>
);
