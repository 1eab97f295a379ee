import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { withQuery } from "@/components/ui/url";
import { numberInLinks } from "@/lib/benchmarks/versions";
import type { Baseline, RunInView, Verdict } from "@/lib/leaderboard/runs/verdict";

export function changesHref({ standings, slice, run }: RunInView, baseline: Baseline): string {
  return withQuery("/compare", {
    ids: `${baseline.run.submission.id},${run.submission.id}`,
    tag: slice.tags,
    version: numberInLinks(standings.version),
    untimed: standings.timeLimit === "lifted" || null,
  });
}

export function VerdictNotice({
  verdict: { baseline, gate },
  of,
}: {
  verdict: Verdict;
  of: RunInView;
}) {
  return (
    <Notice tone={gate.regressed ? "warn" : "good"}>
      <p>
        <b>
          Against {baseline.role} ({baseline.name}):
        </b>{" "}
        {gate.finding} <Link href={changesHref(of, baseline)}>See what changed</Link>
      </p>
    </Notice>
  );
}
