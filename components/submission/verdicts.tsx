import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { withQuery } from "@/components/ui/url";
import type { RunInView, Verdict } from "@/lib/leaderboard/runs/verdict";
import { viewQueryOf } from "../mistakes/links";

export function VerdictNotice({ verdict, of }: { verdict: Verdict; of: RunInView }) {
  const { baseline, gate } = verdict;
  const ids = `${baseline.run.submission.id},${of.run.submission.id}`;
  return (
    <Notice tone={gate.regressed ? "warn" : "good"}>
      <p>
        <b>
          Against {baseline.role} ({baseline.name}):
        </b>{" "}
        {gate.finding}{" "}
        <Link href={withQuery("/compare", { ids }, viewQueryOf(of))}>See what changed</Link>
      </p>
    </Notice>
  );
}
