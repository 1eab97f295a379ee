import { Badge } from "@/components/ui/notice";
import type { Standing } from "@/lib/leaderboard/entries";

const STANDINGS: Record<Standing, { label: string; help: string }> = {
  reported: { label: "reported", help: "As its authors published it. Not scored here." },
  "self-submitted": {
    label: "self-submitted",
    help: "Scored here from files that its submitter uploaded.",
  },
  verified: { label: "✓ verified", help: "An admin has checked how this run was made." },
  baseline: {
    label: "baseline on synthetic data",
    help: "One of this site's own simple readers, run on generated documents.",
  },
};

export function StandingBadge({ standing }: { standing: Standing }) {
  return <Badge title={STANDINGS[standing].help}>{STANDINGS[standing].label}</Badge>;
}
