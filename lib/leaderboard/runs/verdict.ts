// What a run is measured against, and whether it has regressed. Its page and a comparison both ask.
import type { Gate } from "../../evaluate/gate/verdict";
import { readGate } from "../comparisons/gate";
import type { Standings } from "../rankings/standings";
import type { Slice } from "../scores/catalog";
import { areRepeats } from "../scores/mean";
import { namedRun, tellApart } from "../scores/run-names";
import { summaryOf, type Run } from "../scores/runs";

export interface RunInView {
  standings: Standings;
  slice: Slice;
  run: Run;
  /** Its system's runs, earliest first. */
  history: Run[];
}

export interface Baseline {
  run: Run;
  role: "the pinned baseline" | "the run before" | "the best earlier run";
  /** What tells it from its system's other runs. */
  name: string;
}

export interface Verdict {
  baseline: Baseline;
  gate: Gate;
}

function baselineOf(run: Run, role: Baseline["role"], history: Run[]): Baseline {
  const names = tellApart(history.map(({ submission }) => namedRun(submission)));
  return { run, role, name: names[history.indexOf(run)]! };
}

/**
 * The pinned run, or else the one before. In that case the best earlier run follows, because a run
 * that is as broken as the one before it has not regressed from that one.
 */
export function baselinesOf({ standings, slice, run, history }: RunInView): Baseline[] {
  const others = history.filter((each) => each.submission.id !== run.submission.id);
  const pinned = others.find(({ submission }) => submission.pinned);
  if (pinned) return [baselineOf(pinned, "the pinned baseline", history)];
  const earlier = others.filter(
    (each) => each.submission.createdAt < run.submission.createdAt && !areRepeats(run, each),
  );
  const previous = earlier.at(-1);
  if (!previous) return [];
  const scoreOf = (each: Run) => summaryOf(standings.benchmark, each, slice).valueF1 ?? 0;
  const best = earlier.reduce((a, b) => (scoreOf(b) >= scoreOf(a) ? b : a));
  const before = baselineOf(previous, "the run before", history);
  return best === previous ? [before] : [before, baselineOf(best, "the best earlier run", history)];
}

/** The gate's verdict against the first baseline that it has fallen from, or else the first of all. */
export async function readVerdict(
  { standings, slice, run }: RunInView,
  baselines: Baseline[],
): Promise<Verdict | undefined> {
  let passed: Verdict | undefined;
  for (const baseline of baselines) {
    const contenders = [baseline.run, run].map((each) => ({
      id: each.submission.id,
      run: each,
    }));
    const gate = await readGate({
      benchmark: standings.benchmark,
      standings,
      slice,
      contenders,
      isBaselineFirst: true,
    });
    if (!gate) break;
    if (gate.regressed) return { baseline, gate };
    passed ??= { baseline, gate };
  }
  return passed;
}
