import { intervalText, LowerBound } from "@/components/ui/figure";
import { Link } from "@/components/ui/link";
import { Stat, Stats } from "@/components/ui/stat";
import { withQuery, type Changes } from "@/components/ui/url";
import { count, percent, perThousand, plural, points } from "@/lib/display";
import { differenceOf } from "@/lib/leaderboard/runs/difference";
import { costDoubt, isPartial, type Entry } from "@/lib/leaderboard/rankings/entries";
import { areRepeats, meanOf, repeatsOf } from "@/lib/leaderboard/scores/mean";
import { tellApart } from "@/lib/leaderboard/scores/run-names";
import { resultsOf, type Run } from "@/lib/leaderboard/scores/runs";
import type { SubmissionView } from "@/lib/leaderboard/runs/submission";
import { summarize } from "@/lib/scoring";
import { SIGNIFICANCE } from "@/lib/stats/ranks";
import type { Range } from "@/lib/stats/sample";
import { namedRun } from "./named-run";

interface Props {
  view: SubmissionView;
  run: Run;
  entry: Entry;
  interval: Range | null | undefined;
  /** The system's runs, earliest first. */
  history: Run[];
  /** What links keep of the view. */
  kept: Changes;
}

const Note = ({ children }: { children: React.ReactNode }) => (
  <p className="text-soft">{children}</p>
);

async function Change({ view: { standings, slice, mean }, run, history, kept }: Props) {
  const at = history.findLastIndex(
    (each) => each.submission.createdAt < run.submission.createdAt && !areRepeats(run, each),
  );
  const previous = history[at];
  if (!previous) return null;
  const before = meanOf(previous, history);
  const { difference, p } = await differenceOf(standings.benchmark, mean!, before, slice);
  const text = points(difference);
  const isClear = p <= SIGNIFICANCE;
  const tone = !isClear ? undefined : difference > 0 ? "text-good" : "text-bad";
  const ids = `${run.submission.id},${previous.submission.id}`;
  return (
    <Stat
      label={`Since the last run (${tellApart(history.map(namedRun))[at]})`}
      value={<span className={tone}>{text}</span>}
      unit="points"
    >
      <Note>
        {(mean!.repeats || before.repeats) && "Repeats count by their mean. "}
        {text !== "0.0" && (isClear ? "That is unlikely to be chance. " : "That could be chance. ")}
        <Link href={withQuery("/compare", { ids, tag: slice.tags }, kept)}>See what changed</Link>
      </Note>
    </Stat>
  );
}

function Coverage({ view: { standings, slice }, run, entry }: Props) {
  if (!isPartial(entry)) return null;
  // Hidden answers give no figure for a set of documents that the submitter chose.
  const results = standings.benchmark.hidden ? [] : resultsOf(run, slice.positions);
  const { valueF1 } = summarize(results.filter(({ status }) => status !== "missing"));
  return (
    <Stat
      label="A partial run"
      value={count(entry.attempted!)}
      unit={`of ${plural(entry.documents!, "document")}`}
    >
      <Note>
        {valueF1 !== null && `It scores ${percent(valueF1)} on those that it attempted. `}
        The others score zero.
      </Note>
    </Stat>
  );
}

function Cost({ entry }: Props) {
  if (entry.costPerPage === null) return null;
  const doubt = costDoubt(entry);
  const source = entry.costSpread
    ? "It is spread from the run's total."
    : "The run states this cost.";
  return (
    <Stat label="Cost" value={perThousand(entry.costPerPage)} unit="per 1,000 pages">
      <Note>
        {entry.costReported
          ? "Its authors report this cost."
          : doubt
            ? `The run ${doubt}.`
            : source}
      </Note>
    </Stat>
  );
}

/** The figures that a run's page opens with. */
export function Headline(props: Props) {
  const { view, entry, interval } = props;
  const mean = view.mean!;
  const ranking = view.standings.ranking(view.slice);
  const { rank, of } = ranking.placeOf(mean);
  const leader = ranking.entries.find(({ systemSlug }) => systemSlug !== entry.systemSlug);
  const gap =
    leader && (ranking.entryOf(mean)[ranking.rankBy] ?? 0) - (leader[ranking.rankBy] ?? 0);
  const stands = repeatsOf(mean).some(({ submission }) => ranking.find(submission.id)?.rank);
  const rankLabel = mean.repeats ? "Rank of the mean" : "Rank";
  const reported = entry.reported?.valueF1 ?? null;
  return (
    <Stats label="The run at a glance">
      <Stat
        label="Accuracy (value F1)"
        value={
          <span data-metric="valueF1">
            <LowerBound exact={entry.exact} />
            {percent(entry.valueF1)}
          </span>
        }
      >
        {interval && <Note>95% interval: {intervalText(interval)}</Note>}
        {mean.repeats && (
          <Note>
            This is one of {mean.repeats.length} repeats, whose mean is{" "}
            {percent(ranking.entryOf(mean).valueF1)}.
          </Note>
        )}
        {reported !== null && <Note>Its authors report {percent(reported)}.</Note>}
      </Stat>
      <Change {...props} />
      <Coverage {...props} />
      <Stat
        label={stands ? rankLabel : `${rankLabel}, if it stood on the board`}
        value={rank}
        unit={`of ${of}`}
      >
        {leader && (
          <Note>
            {points(gap!) === "0.0"
              ? "It is level with"
              : `It is ${points(gap!).slice(1)} points ${gap! > 0 ? "ahead of" : "behind"}`}{" "}
            {leader.system}
            {ranking.rankBy === "perfectRate" && " in perfect documents"}.
          </Note>
        )}
      </Stat>
      <Cost {...props} />
    </Stats>
  );
}
