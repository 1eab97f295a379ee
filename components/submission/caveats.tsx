import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { varied, type Here } from "@/components/ui/url";
import { count, plural } from "@/lib/display";
import { resultsOf, type Run } from "@/lib/leaderboard/scores/runs";
import type { SubmissionView } from "@/lib/leaderboard/runs/submission";
import type { ResultDetail } from "@/lib/store/formats";

interface Props {
  view: SubmissionView;
  run: Run;
  /** Absent where the answers are hidden. */
  results: ResultDetail[] | undefined;
  here: Here;
}

/** What a reader must know before trusting the score. */
export function Caveats({ view: { standings, slice, summary }, run, results, here }: Props) {
  const late = resultsOf(run, slice.positions).filter(({ status }) => status === "late").length;
  const exhausted = results?.filter(({ failure }) => failure?.cause === "resource limit").length;
  return (
    <>
      {run.submission.sawAnswers && (
        <Notice tone="warn">
          This run’s owner had seen the hidden answers, so it is not a blind test.
        </Notice>
      )}
      {late > 0 && (
        <Notice tone="warn">
          <p>
            {plural(late, "document")} took longer than the limit of {count(run.timeLimitSeconds!)}{" "}
            seconds, and {late === 1 ? "scores" : "score"} zero.{" "}
            <Link href={varied(here, { untimed: true })}>See the run without the limit</Link>
          </p>
        </Notice>
      )}
      {standings.timeLimit === "lifted" && (
        <Notice>
          <p>
            Every document counts here, however slow.{" "}
            <Link href={varied(here, { untimed: null })}>Apply the time limit</Link>
          </p>
        </Notice>
      )}
      {!!exhausted && (
        <Notice tone="warn">
          Scoring {plural(exhausted, "document")} took more memory or time than this site allows, so{" "}
          {exhausted === 1 ? "it scores" : "they score"} zero. An answer with far more records than
          the document has can cause that.
        </Notice>
      )}
      {!summary!.exact && (
        <Notice tone="warn">
          A list was too hard to pair fully within the limit on work, so the scores marked ≥ are
          lower bounds.
        </Notice>
      )}
      {!results && (
        <Notice>
          This benchmark’s answers are hidden, so figures are rounded and there is nothing by
          document or by cell.
        </Notice>
      )}
    </>
  );
}
