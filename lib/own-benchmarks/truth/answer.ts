import { z } from "zod";
import { requireAccount } from "../../accounts/access";
import { limitRate } from "../../accounts/rate-limits";
import type { Viewer } from "../../accounts/viewer";
import type { FlagDetail } from "../../benchmarks/flag-detail";
import { queueComparison } from "../../benchmarks/queue-comparison";
import { rewriteDocument } from "../../benchmarks/rewrite-document";
import { runTask } from "../../benchmarks/run-task";
import { checkRoom } from "../../benchmarks/storage";
import {
  findDocument,
  touchBoard,
  versionInReview,
  type VersionInfo,
} from "../../benchmarks/versions";
import { UserError } from "../../errors";
import type { Dispute } from "../../gold/dispute";
import { editFor, type GoldEdit } from "../../gold/edits";
import { line, readInput } from "../../input";
import { startNow } from "../../jobs/queue";
import type { Json } from "../../json/value";
import { typedValue } from "../../review/typed-value";
import { readValue } from "../../store/chunks";
import { db } from "../../store/client";
import type { Benchmark, Flag } from "../../store/generated/client";
import { packJson, unpackJson } from "../../store/packing";
import { findOwnBenchmark } from "../find";
import { runTask as runOwnTask } from "../run-task";
import { likenessOf } from "./outlook";
import { choicesStamp } from "./questions";
import type { Stake } from "./stake";

const answerSchema = z.object({
  /** The question, and then any like it that take the same choice. */
  ids: z.array(line(50)).min(1).max(500),
  stamp: line(50).optional(),
  answer: z.union([
    z.object({ choice: z.number().int().min(0) }),
    z.object({ text: z.string().max(100_000) }),
    z.enum(["all", "undo"]),
  ]),
});

export type Answer = z.output<typeof answerSchema>["answer"];

const changed = () =>
  new UserError("conflict", "The questions changed while you had this open, so nothing was saved.");

const disputeOf = ({ detail }: Flag) => unpackJson<FlagDetail>(detail).dispute;

function valuesOf(dispute: Dispute, answer: Exclude<Answer, "undo">, types: string[]): Json[] {
  const values = dispute.candidates.map(({ value }) => value);
  if (answer === "all") return values.filter((value) => value !== null);
  if ("choice" in answer) return values.slice(answer.choice, answer.choice + 1);
  if (!answer.text.trim()) return [null];
  const present = dispute.gold ?? dispute.agreed;
  return [typedValue(answer.text, types, present)];
}

function editsOf(dispute: Dispute, [value, ...others]: Json[], by: string): GoldEdit[] {
  if (value === undefined) throw changed();
  const { segments } = dispute;
  // Without candidates it takes no citations, on which their own system would then be scored.
  const edit = editFor({ ...dispute, candidates: [] }, value, by);
  return [
    edit,
    ...others.map((other): GoldEdit => ({ kind: "alternate", segments, value: other, by })),
  ];
}

async function checkedEdits(
  benchmark: Benchmark,
  version: VersionInfo,
  flags: Flag[],
  answer: Exclude<Answer, "undo">,
  by: string,
): Promise<GoldEdit[][]> {
  const document = await findDocument(version, flags[0]!.document);
  const disputes = flags.map(disputeOf);
  const places = disputes.map(({ segments }) => segments);
  const schema = await readValue(document.schemaKey);
  const types = await runOwnTask("findTypes", { schema, places }, { lane: "pages" });
  const decisions = disputes.map((each, at) =>
    editsOf(each, valuesOf(each, answer, types[at]!), by),
  );
  const input = {
    content: await readValue(document.contentKey),
    rulebook: version.rulebook,
    decisions,
  };
  const { refusals } = await rewriteDocument(benchmark, document, (target) =>
    runTask("editGold", { ...input, ...target, checksSchema: false }, { lane: "pages" }),
  );
  const [refusal] = refusals.values();
  if (refusal) throw new UserError("bad_request", refusal);
  return decisions;
}

/** Saves a decision in place of anyone's earlier one. The scores follow when they are updated. */
export async function answerQuestions(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const benchmark = await findOwnBenchmark(viewer, slug, "review");
  const { id: reviewerId, name } = requireAccount(viewer);
  const { ids, stamp, answer } = readInput(answerSchema, input);
  const version = await versionInReview(benchmark);
  const flags = await db().flag.findMany({ where: { id: { in: ids }, versionId: version.id } });
  const first = flags.find(({ id }) => id === ids[0]);
  if (answer === "undo" && !first)
    throw new UserError(
      "conflict",
      "That decision is already in the scores. Correct the value in its document instead.",
    );
  if (!first || flags.length < ids.length) throw changed();
  if (stamp !== undefined && stamp !== choicesStamp(disputeOf(first))) throw changed();
  const kinds = flags.map((flag) =>
    flag.stake ? likenessOf({ ...flag, stake: flag.stake as Stake }) : flag.id,
  );
  if (new Set(kinds).size > 1) throw changed();
  const decisions =
    answer === "undo" ? [] : await checkedEdits(benchmark, version, flags, answer, name);

  await db().$transaction(async (tx) => {
    // A new version may have moved the flags meanwhile. The lock keeps the next one away.
    const held =
      await tx.$executeRaw`SELECT FROM "Flag" WHERE id = ANY(${ids}) AND "versionId" = ${version.id} FOR UPDATE`;
    if (held < ids.length) throw changed();
    await tx.review.deleteMany({ where: { flagId: { in: ids } } });
    await tx.review.createMany({
      data: decisions.map((edits, at) => ({
        flagId: flags[at]!.id,
        reviewerId,
        edits: packJson(edits),
      })),
    });
  });
}

/** Takes the decisions into the scores. `drafts` also asks for what is missing to be drafted. */
export async function updateTruth(viewer: Viewer, slug: string, { drafts = false } = {}) {
  const { id, ownerId } = await findOwnBenchmark(viewer, slug, drafts ? "maintain" : "review");
  await limitRate("changes to a benchmark", viewer);
  await checkRoom(ownerId);
  const jobId = await db().$transaction(async (tx) => {
    if (drafts) await tx.benchmark.update({ where: { id }, data: { drafts } });
    return queueComparison(tx, await touchBoard(tx, id), { compares: drafts });
  });
  if (jobId) startNow(jobId);
}
