import { Percent } from "@/components/ui/figure";
import { policyOf } from "@/lib/accounts/policy";
import { intervalText, count, percent, perThousand, plural, points } from "@/lib/display";
import { Stat, Stats } from "@/components/ui/stat";
import { costOrigin, isPartial, type Entry } from "@/lib/leaderboard/rankings/entries";
import { unsettledOn } from "@/lib/leaderboard/rankings/estimate";
import { areRepeats, meanOf, repeatsOf } from "@/lib/leaderboard/scores/mean";
import { resultsOf, summaryOf, type Run } from "@/lib/leaderboard/scores/runs";
import type { SubmissionView } from "@/lib/leaderboard/runs/submission";
import type { Baseline } from "@/lib/leaderboard/runs/verdict";
import { summarize } from "@/lib/scoring";
import type { Range } from "@/lib/stats/sample";

interface Props {
  view: SubmissionView;
  run: Run;
  entry: Entry;
  interval: Range | null | undefined;
  /** The system's runs, earliest first. */
  history: Run[];
  baseline: Baseline | undefined;
}

const Note = ({ children }: { children: React.ReactNode }) => (
  <p className="text-soft">{children}</p>
);

function Change({ view: { standings, slice, mean }, run, history, baseline }: Props) {
  if (!baseline) return null;
  const isRepeat = areRepeats(run, baseline.run);
  const sides = isRepeat ? [run, baseline.run] : [mean!, meanOf(baseline.run, history)];
  const [after, before] = sides.map((each) => summaryOf(standings.benchmark, each, slice).valueF1!);
  return (
    <Stat
      label={`Since ${baseline.role} (${baseline.name})`}
      value={points(after! - before!)}
      unit="points"
    >
      <Note>
        That run scored {percent(before)}.
        {sides.some(({ repeats }) => repeats) && " Repeats count by their mean."}
      </Note>
    </Stat>
  );
}

function Coverage({ view: { standings, slice }, run, entry }: Props) {
  if (!isPartial(entry)) return null;
  // Hidden answers give no figure for a set of documents that the submitter chose.
  const results = policyOf(standings.benchmark).showsDetail ? resultsOf(run, slice.positions) : [];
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

function Cost({ entry, run }: Props) {
  if (entry.costPerPage === null) return null;
  return (
    <Stat label="Cost" value={perThousand(entry.costPerPage)} unit="per 1,000 pages">
      <Note>{costOrigin(entry, run)}</Note>
    </Stat>
  );
}

/** The figures that a run's page opens with. */
export async function Headline(props: Props) {
  const { view, entry, interval } = props;
  const mean = view.mean!;
  const ranking = view.standings.ranking(view.slice);
  const { rank, of } = ranking.placeOf(mean);
  const leader = ranking.entries.find(({ systemSlug }) => systemSlug !== entry.systemSlug);
  const gap =
    leader && (ranking.entryOf(mean)[ranking.rankBy] ?? 0) - (leader[ranking.rankBy] ?? 0);
  const stands = repeatsOf(mean).some(({ submission }) => ranking.find(submission.id)?.rank);
  const rankLabel = mean.repeats ? "Rank of the mean" : "Rank";
  const unsettled = await unsettledOn(view.standings, view.slice);
  const possible = unsettled?.ranges.get(entry.id);
  const reported = entry.reported?.valueF1 ?? null;
  return (
    <Stats label="The run at a glance">
      <Stat
        label="Accuracy (value F1)"
        value={
          <span data-metric="valueF1">
            <Percent score={entry.valueF1} exact={entry.exact} />
          </span>
        }
      >
        {possible && <Note>Open questions could make it {intervalText(possible)}.</Note>}
        {interval && !possible && <Note>95% interval: {intervalText(interval)}</Note>}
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
      {!unsettled && !view.submission.combines.length && (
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
      )}
      <Cost {...props} />
    </Stats>
  );
}
