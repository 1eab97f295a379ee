// Whether the questions that are still open could change the winner.
import type { QuestionSummary } from "./question";

export interface WeighedDocument {
  /** Its share of a score, in any unit. */
  weight: number;
  summary: QuestionSummary | undefined;
}

export interface Contestant {
  id: string;
  /** Value F1 on each of the documents. */
  scores: number[];
}

export interface Outlook {
  open: number;
  /** How many of them part the leader from a contender. */
  decisive: number;
  canChangeWinner: boolean;
  leader: string | undefined;
  /** Those that could come first, the leader among them. */
  contenders: Set<string>;
  /** Each run's score now, and the least and the most that it could become. */
  scores: Map<string, number>;
  ranges: Map<string, [low: number, high: number]>;
}

const ROUNDING = 1e-9;

/** Whether a question's camps part the leader from a contender. Those of an unknown run do. */
export function isDecisive(
  camps: number[],
  runs: string[],
  { leader, contenders }: Pick<Outlook, "leader" | "contenders">,
): boolean {
  const campOf = (id: string | undefined) => camps[runs.indexOf(id ?? "")] ?? NaN;
  return [...contenders].some((id) => id !== leader && campOf(id) !== campOf(leader));
}

/** A rival contends if it would draw level, were every open question decided its way. */
export function outlookOf(documents: WeighedDocument[], contestants: Contestant[]): Outlook {
  const total = documents.reduce((sum, { weight }) => sum + weight, 0) || 1;
  const mean = (valueOf: (summary: QuestionSummary | undefined, at: number) => number) =>
    documents.reduce((sum, { weight, summary }, at) => sum + weight * valueOf(summary, at), 0) /
    total;
  // A run that has not been compared yet could go anywhere.
  const reachOf = (summary: QuestionSummary | undefined, way: "up" | "down", id: string) =>
    summary?.groups.length ? (summary[way][summary.runs.indexOf(id)] ?? 1) : 0;
  const swingOf = (summary: QuestionSummary | undefined, a: string, b: string) =>
    summary?.groups.length
      ? (summary.swing[summary.runs.indexOf(a)]?.[summary.runs.indexOf(b)] ?? 2)
      : 0;

  const scores = new Map<string, number>();
  const ranges: Outlook["ranges"] = new Map();
  for (const { id, scores: own } of contestants) {
    const low = mean((summary, at) => Math.max(0, own[at]! - reachOf(summary, "down", id)));
    const high = mean((summary, at) => Math.min(1, own[at]! + reachOf(summary, "up", id)));
    scores.set(
      id,
      mean((_, at) => own[at]!),
    );
    ranges.set(id, [low, high]);
  }

  const [leader, ...rivals] = [...scores.keys()].sort((a, b) => scores.get(b)! - scores.get(a)!);
  const contending = rivals.filter((rival) => {
    const swing = mean((summary) => swingOf(summary, rival, leader!));
    return swing > ROUNDING && scores.get(rival)! + swing > scores.get(leader!)! - ROUNDING;
  });
  const contenders = new Set(leader ? [leader, ...contending] : []);

  let open = 0;
  let decisive = 0;
  for (const { summary } of documents)
    for (const { camps, count } of summary?.groups ?? []) {
      open += count;
      if (isDecisive(camps, summary!.runs, { leader, contenders })) decisive += count;
    }
  return {
    open,
    decisive,
    canChangeWinner: decisive > 0,
    leader,
    contenders: decisive ? contenders : new Set(leader ? [leader] : []),
    scores,
    ranges,
  };
}
