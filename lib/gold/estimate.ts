// What each run would score were every question answered, and whether that names a winner yet.
import { evidenceAbove, lowerBound } from "../stats/betting";
import { sum, type Range } from "../stats/sample";
import { readingsOf, type Draw } from "./draws";
import type { Outlook } from "./outlook";

/** Leaders that are shown to be this close are level. */
export const MARGIN = 0.01;

/** A verdict is wrong at most once in this many times, and so is a range. */
const ODDS = 20;

/** Until about this many draws are answered, an estimate stays nearer to the draft. */
const FIRST_DRAWS = 5;

const ROUNDING = 1e-9;

export interface Estimate {
  /** While it is "open", no page may name a winner. */
  verdict: "open" | "clear" | "level";
  /** Best first: the winner, those that are level, or those that could still come first. */
  leaders: string[];
  margin: number;
  /** By run, its value F1 were every question answered. */
  scores: Map<string, number>;
  ranges: Map<string, Range>;
  /** How many questions nobody has answered. */
  open: number;
  /** How near a verdict is, from 0 to 1. */
  progress: number;
}

const clamp = (value: number, [low, high]: Range) => Math.min(high, Math.max(low, value));

/** The range that is certain, narrowed by the draws. */
function rangeOf({ ids, low, high }: Outlook, draws: Draw[], run: number): Range {
  const least = low[run]!;
  const most = high[run]!;
  const from = lowerBound(readingsOf(draws, ids[run]), 2 * ODDS, least, most);
  const to = -lowerBound(readingsOf(draws, undefined, ids[run]), 2 * ODDS, -most, -least);
  return from <= to ? [from, to] : [least, most];
}

/** The draft's own scores at first, and then more and more the likely ones. */
function scoresOf({ now, likely }: Outlook, draws: Draw[]): number[] {
  const answered = draws.filter(({ outcome }) => outcome !== undefined).length;
  const share = answered / (answered + FIRST_DRAWS);
  return now.map((score, run) => score + share * (likely[run]! - score));
}

/**
 * How nearly it is shown that a's lead on b is above `gap`: 1 once it is, for certain or by the
 * draws. Only a claim against the best run can make a verdict wrong, so its rivals share the odds.
 */
function proofsOf({ ids, now, swing }: Outlook, draws: Draw[], contestants: number) {
  const odds = ODDS * Math.max(1, contestants - 1);
  return (a: number, b: number, gap: number): number => {
    const lead = now[a]! - now[b]!;
    if (lead - swing[b]![a]! > gap + ROUNDING) return 1;
    if (lead + swing[a]![b]! <= gap + ROUNDING) return 0;
    const evidence = evidenceAbove(readingsOf(draws, ids[a], ids[b]), gap);
    return Math.min(1, Math.log(evidence) / Math.log(odds));
  };
}

/** Where an outlook is of a part of a board: all of its runs, and the part's estimated scores. */
interface Whole {
  everyone: string[];
  scores: number[];
}

/** `draws` must have been made from these very documents. */
export function estimateOf(outlook: Outlook, draws: Draw[], whole?: Whole): Estimate {
  const { ids } = outlook;
  const everyone = whole?.everyone ?? ids;
  // Another run raises new questions. They move every score, but leave the old gaps as they were.
  const current = draws.filter(({ runs }) => everyone.every((id) => runs.includes(id)));
  const ranges = ids.map((_, run) => rangeOf(outlook, current, run));
  const scores =
    whole?.scores ?? scoresOf(outlook, draws).map((score, run) => clamp(score, ranges[run]!));
  const order = ids.map((_, run) => run).sort((a, b) => scores[b]! - scores[a]!);

  const proofOf = proofsOf(outlook, draws, everyone.length);
  const behind = order.map((run, place) =>
    Math.max(0, ...order.slice(0, place).map((other) => proofOf(other, run, 0))),
  );
  const leaders = order.filter((_, place) => behind[place]! < 1);
  const level = order.map((run) => {
    const others = leaders.filter((other) => other !== run);
    return Math.min(1, ...others.map((other) => proofOf(run, other, -MARGIN)));
  });
  // A verdict takes each run to be either behind another, or within the margin of every leader.
  const progress = Math.min(1, ...order.map((_, place) => Math.max(behind[place]!, level[place]!)));

  return {
    verdict: progress < 1 ? "open" : leaders.length > 1 ? "level" : "clear",
    leaders: leaders.map((run) => ids[run]!),
    margin: MARGIN,
    scores: new Map(order.map((run) => [ids[run]!, scores[run]!])),
    ranges: new Map(order.map((run) => [ids[run]!, ranges[run]!])),
    open: sum(outlook.open.map(({ count }) => count)),
    progress,
  };
}

/** A run's scores by document, on the way from what stands, so that their mean is `estimated`. */
export function spreadOver(outlook: Outlook, run: number, estimated: number): number[] {
  const now = outlook.now[run]!;
  const isOnTheWay = (estimated - now) * (outlook.likely[run]! - estimated) >= 0;
  const end = isOnTheWay ? "likely" : estimated > now ? "high" : "low";
  const room = outlook[end][run]! - now;
  const share = room && (estimated - now) / room;
  return outlook.documents.map(
    (each) => each.now[run]! + share * (each[end][run]! - each.now[run]!),
  );
}

/** The runs that share first place, if any do. */
export const areLevel = (estimate: Estimate | undefined) =>
  estimate?.verdict === "level" ? estimate.leaders : [];
