import { z } from "zod";
import { findBenchmark, requireAccount } from "../accounts/access";
import { policyOf } from "../accounts/policy";
import type { Viewer } from "../accounts/viewer";
import { findDocument, versionInReview } from "../benchmarks/versions";
import { UserError } from "../errors";
import { MAX_ALIKE } from "../gold/likeness";
import { line, paragraphs, readInput } from "../input";
import { readValue } from "../store/chunks";
import { db, newId } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { answerSchema } from "./answer";
import { keepCheck } from "./checking";
import { readQuestions } from "./flags";
import { lockDocument } from "./lock";
import { runTask } from "./run-task";

const fraction = z.number().min(0).max(1);

const decisionSchema = z.object({
  document: z.string(),
  /** The cell to decide or, with no answer, those whose decisions are withdrawn. */
  keys: z
    .array(line(50))
    .min(1)
    .max(MAX_ALIKE + 1),
  /** What the queue gave with the cell. */
  stamp: line(50).optional(),
  /** How many cells like it take the same answer: none, or all that the queue counted. */
  alike: z.number().int().min(0).default(0),
  answer: answerSchema.optional(),
  reason: paragraphs(1000).default(""),
  box: z
    .object({
      page: z.number().int().min(1),
      bbox: z.tuple([fraction, fraction, fraction, fraction]),
    })
    .optional(),
});

export type Decision = z.input<typeof decisionSchema>;

/**
 * Saves a decision, once it is known to fit the ground truth, and returns the keys of the cells that
 * it is about. The ground truth changes only when a version is made.
 */
async function save(viewer: Viewer, benchmark: Benchmark, input: unknown) {
  const { id: benchmarkId } = benchmark;
  const policy = policyOf(benchmark);
  const { id: reviewerId, name: by } = requireAccount(viewer);
  const { document: name, reason, ...decision } = readInput(decisionSchema, input);
  const version = await versionInReview(benchmark);
  const document = await findDocument(version, name);
  const where = { benchmarkId, document: name };
  const list = await db().questionList.findFirst({ where });

  const deciding = {
    ...decision,
    ...(await readQuestions(benchmarkId, name, list)),
    content: await readValue(list?.draftKey ?? document.contentKey),
    rulebook: version.rulebook,
    policy,
    reviewerId,
    by,
  };
  const cells = await runTask("checkDecision", deciding, { lane: "pages", account: reviewerId });
  if (!cells.length)
    throw new UserError(
      "conflict",
      "That decision is already in the scores. Correct the value in its document instead.",
    );

  const decided = cells.flatMap(({ edits, flagIds, reportIds, ...cell }) => {
    if (!edits) return [];
    const isNew = !flagIds.length;
    // Each report gets the decision, so that each reporter can be told of it.
    const ids = reportIds.length ? reportIds : [flagIds[0] ?? newId()];
    return { ...cell, edits, isNew, ids };
  });
  await db().$transaction(async (tx) => {
    const isSame = await lockDocument(tx, benchmarkId, document);
    const flagIds = cells.flatMap((cell) => cell.flagIds);
    const open = await tx.flag.count({ where: { id: { in: flagIds }, closedIn: null } });
    const now = await tx.questionList.findFirst({ where, select: { draftKey: true } });
    if (!isSame || open < flagIds.length || (now?.draftKey ?? null) !== (list?.draftKey ?? null))
      throw new UserError(
        "conflict",
        "This document changed just now, so nothing was saved. Please look at it again.",
      );

    const replaced = policy.reviewersMustAgree ? reviewerId : undefined;
    await tx.review.deleteMany({ where: { flagId: { in: flagIds }, reviewerId: replaced } });
    await tx.flag.createMany({
      data: decided
        .filter(({ isNew }) => isNew)
        .map(({ ids: [id], source, detail }) => ({ id: id!, ...where, source, detail })),
    });
    await tx.review.createMany({
      data: decided.flatMap(({ ids, edits }) =>
        ids.map((flagId) => ({ flagId, reviewerId, edits, reason })),
      ),
    });
    await tx.flag.deleteMany({
      where: { id: { in: flagIds }, source: { not: "report" }, reviews: { none: {} } },
    });
  });
  return { document: name, keys: cells.map(({ key }) => key) };
}

export type Saved = Awaited<ReturnType<typeof save>>;

/** A decision, or one for each document of a habit. `onSaved` is told of each, since a later one may fail. */
export async function decideAll(
  viewer: Viewer,
  slug: string,
  input: unknown,
  onSaved: (saved: Saved) => void,
): Promise<void> {
  const benchmark = await findBenchmark(viewer, slug, "review");
  const decisions = readInput(z.array(z.unknown()).min(1).max(200), [input].flat());
  try {
    for (const decision of decisions) onSaved(await save(viewer, benchmark, decision));
  } finally {
    await keepCheck(benchmark, requireAccount(viewer).id);
  }
}

export async function decide(viewer: Viewer, slug: string, input: unknown): Promise<string[]> {
  let keys: string[] = [];
  await decideAll(viewer, slug, input, (saved) => (keys = saved.keys));
  return keys;
}

/** Passes over a drawn question. Until it is answered, it counts against every claim. */
export async function skipQuestion(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const benchmark = await findBenchmark(viewer, slug, "review");
  const skipped = readInput(z.object({ document: z.string(), key: line(50) }), input);
  await keepCheck(benchmark, requireAccount(viewer).id, skipped);
}
