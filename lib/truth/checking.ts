// Keeps a benchmark's check in step with its decisions, and draws the question to ask next.
// A draw is stored before it is shown, so nobody can choose which questions come to count.
import pMap from "p-map";
import { policyOf } from "../accounts/policy";
import { basisOf, questionListsOf, readCheck, type ListInfo } from "../benchmarks/open-questions";
import { touchBoard } from "../benchmarks/versions";
import {
  drawsFor,
  isWaiting,
  type AskedDraw,
  type Check,
  type DocumentAnswers,
} from "../gold/check";
import { drawQuestion, isStuck } from "../gold/draws";
import { estimateOf } from "../gold/estimate";
import { isAtRest, outlookOn } from "../leaderboard/rankings/estimate";
import { getStandings, type Standings } from "../leaderboard/rankings/standings";
import { seededRandom } from "../random";
import { db } from "../store/client";
import { checkFormat } from "../store/formats";
import type { Benchmark } from "../store/generated/client";
import { activityOf, reviewingOf } from "./flags";
import { runTask } from "./run-task";

type Place = Pick<AskedDraw, "document" | "key">;

interface Keeping {
  benchmark: Benchmark;
  standings: Standings;
  lists: Map<string, ListInfo>;
  account: string;
}

const isAt = (a: Place, b: Place) => a.document === b.document && a.key === b.key;

/** Reads one document's answers into the check, and gives its draws their outcomes. */
async function reread(keeping: Keeping, check: Check, now: Omit<DocumentAnswers, "answers">) {
  const { document, listKey } = now;
  const draws = check.draws.filter((draw) => draw.document === document);
  const reading = {
    ...(await reviewingOf(keeping, document, keeping.account)),
    drawn: draws.flatMap(({ key }) => key ?? []),
  };
  const turn = { lane: "pages", account: keeping.account } as const;
  const { answers, marks } = await runTask("readAnswers", reading, turn);
  const byKey = new Map(answers.map((answer) => [answer.key, answer]));

  const known = check.documents.find((each) => each.document === document);
  const since = new Map<string, number>();
  for (const before of known?.listKey === listKey ? known.answers : []) {
    const after = byKey.get(before.key);
    if (after && after.outcome === before.outcome) since.set(before.key, before.since);
    // An answer that has changed undoes the later draws, which took it for right.
    else check.draws.splice(before.since);
  }

  for (const draw of draws) {
    const isListed = !!draw.key && marks.get(draw.key) === draw.mark;
    // An answer that a version has taken in is final, even if a like question now has its place.
    const isFinal = draw.outcome !== undefined && draw.listKey !== listKey;
    const answer = byKey.get(draw.key!);
    if (isListed && !isFinal) Object.assign(draw, { outcome: answer?.outcome, listKey });
    if (draw.outcome === undefined && (!isListed || answer)) draw.isSkipped = true;
  }
  const dated = answers.map((each) => ({ ...each, since: since.get(each.key) ?? Infinity }));
  return { ...now, answers: dated };
}

/** Returns whether any document had to be read again. */
async function followDecisions(keeping: Keeping, check: Check): Promise<boolean> {
  const activity = await activityOf(keeping.benchmark.id);
  const known = new Map(check.documents.map((each) => [each.document, each]));
  const drawn = check.draws.map(({ document }) => document);
  const names = new Set([...known.keys(), ...activity.keys(), ...drawn]);
  let isChanged = false;

  async function follow(document: string): Promise<DocumentAnswers> {
    const listKey = keeping.lists.get(document)?.key ?? "";
    const stamp = activity.get(document)?.stamp ?? "";
    const before = known.get(document);
    if (before?.listKey === listKey && before.stamp === stamp) return before;
    isChanged = true;
    return reread(keeping, check, { document, listKey, stamp });
  }
  check.documents = await pMap(names, follow, { concurrency: 2 });
  for (const answer of check.documents.flatMap(({ answers }) => answers))
    answer.since = Math.min(answer.since, check.draws.length);
  return isChanged;
}

/** A question that was skipped before may be drawn again, and is then passed over unasked. */
async function drawNext(keeping: Keeping, check: Check): Promise<void> {
  const { standings, lists, account } = keeping;
  const { draws, seed } = check;
  const outlook = outlookOn(standings, lists, check);
  const estimate = estimateOf(outlook, draws);
  while (!draws.some(isWaiting) && !isStuck(draws)) {
    const drawn = drawQuestion(outlook, estimate, seededRandom(`${seed} ${draws.length}`));
    if (!drawn) return;
    const { document, stake, index, draw } = drawn;
    const picking = { ...(await reviewingOf(keeping, document, account)), stake, index };
    const question = await runTask("pickQuestion", picking, { lane: "pages", account });
    const asked = { ...draw, document, listKey: lists.get(document)!.key, ...question };
    const wasSkipped = draws.some((each) => each.isSkipped && isAt(each, asked));
    draws.push({ ...asked, isSkipped: !question || wasSkipped });
    if (!check.documents.some((each) => each.document === document))
      check.documents.push({ document, listKey: asked.listKey, stamp: "", answers: [] });
  }
}

/** Returns false if another has written meanwhile. */
function store(benchmarkId: string, check: Check, turn: number): Promise<boolean> {
  const data = { state: checkFormat.pack(check), turn: turn + 1 };
  return db().$transaction(async (tx) => {
    await touchBoard(tx, benchmarkId);
    const { count } = turn
      ? await tx.check.updateMany({ where: { benchmarkId, turn }, data })
      : await tx.check.createMany({ data: { benchmarkId, ...data }, skipDuplicates: true });
    return count > 0;
  });
}

/** Gives the draws, and the benchmark as it then is. Only scored drafts have any. */
export async function keepCheck(found: Benchmark, account: string, skipped?: Place) {
  if (!policyOf(found).scoresDrafts) return { benchmark: found, draws: [] };
  const read = () => db().benchmark.findUniqueOrThrow({ where: { id: found.id } });
  for (;;) {
    const benchmark = await read();
    const { check, turn } = await readCheck(benchmark.id);
    const standings = await getStandings(benchmark);
    const lists = await questionListsOf(benchmark);
    const keeping = { benchmark, standings, lists, account };
    if (!standings.version || (!turn && !lists.size)) return { benchmark, draws: [] };

    const basis = basisOf(standings.version, standings.catalog.documents);
    if (basis !== check.basis) Object.assign(check, { basis, draws: drawsFor(check, basis) });
    const skipping = check.draws.find((draw) => isWaiting(draw) && skipped && isAt(draw, skipped));
    if (skipping) skipping.isSkipped = true;
    const isChanged = await followDecisions(keeping, check);
    const before = check.draws.length;
    if (!check.draws.some(isWaiting) && (await isAtRest(standings))) await drawNext(keeping, check);

    const { draws } = check;
    if (!isChanged && !skipping && draws.length === before) return { benchmark, draws };
    if (await store(benchmark.id, check, turn)) return { benchmark: await read(), draws };
  }
}
