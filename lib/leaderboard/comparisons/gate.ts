import { z } from "zod";
import { findSubmission, visibleSubmissions } from "../../accounts/access";
import { differenceOfRounded } from "../../accounts/hidden-answers";
import { policyOf } from "../../accounts/policy";
import type { Viewer } from "../../accounts/viewer";
import { UserError } from "../../errors";
import type { Evidence } from "../../evaluate/gate/evidence";
import { DEFAULT_MAX_DROP, verdictOf, type Gate } from "../../evaluate/gate/verdict";
import { db } from "../../store/client";
import { summaryOf, type Run } from "../scores/runs";
import { beforeAndAfter, readEvidence, type Gated } from "./changes";

export const gateQuerySchema = z.object({
  baseline: z
    .string()
    .optional()
    .describe(
      "The run that the other is measured against, or `pinned` for its system's pinned run. It need not be among the ids.",
    ),
  maxDrop: z.coerce
    .number()
    .min(0)
    .default(DEFAULT_MAX_DROP)
    .describe("The points that the whole, or a field, may drop."),
});

async function findPinned(viewer: Viewer, runId: string): Promise<string> {
  const { systemId, benchmarkId, system } = await findSubmission(viewer, runId);
  const pinned = await db().submission.findFirst({
    where: { ...visibleSubmissions(viewer), systemId, benchmarkId, pinned: true },
    select: { id: true },
  });
  if (pinned) return pinned.id;
  throw new UserError(
    "conflict",
    `${system} has no pinned baseline on this benchmark. Pin a run on the system's page.`,
  );
}

/** The ids of a baseline and of the one run that is measured against it, in that order. */
export async function baselineAndRun(viewer: Viewer, ids: string[], baseline: string) {
  const runs = ids.filter((id) => id !== baseline);
  if (runs.length !== 1)
    throw new UserError("bad_request", "ids: give one run to measure against the baseline.");
  return [baseline === "pinned" ? await findPinned(viewer, runs[0]!) : baseline, runs[0]!];
}

type Sides = NonNullable<ReturnType<typeof beforeAndAfter>>;

/** Nothing but each run's rounded score is looked at. A repeat stands for itself here. */
function evidenceOfRounded({ benchmark, slice }: Gated, sides: Sides): Evidence {
  const scoreOf = (run: Run) =>
    summaryOf(benchmark, { ...run, repeats: undefined }, slice).valueF1 ?? 0;
  const before = scoreOf(sides.before.run);
  const after = scoreOf(sides.after.run);
  const documents = slice.positions.length;
  const { p } = differenceOfRounded(before, after, documents);
  return { documents, before, after, p, lost: null, fields: null };
}

/**
 * Whether the later of two runs has regressed. Null for any other comparison, for one with weights,
 * and where the cells cannot be laid out.
 */
export async function readGate(
  comparison: Gated,
  maxDrop?: number,
): Promise<(Gate & { baseline: string; run: string }) | null> {
  const sides = beforeAndAfter(comparison);
  if (!sides || comparison.slice.mix.length) return null;
  const evidence = policyOf(comparison.benchmark).roundsFigures
    ? evidenceOfRounded(comparison, sides)
    : await readEvidence(comparison);
  const ids = { baseline: sides.before.run.submission.id, run: sides.after.run.submission.id };
  return evidence && { ...ids, ...verdictOf(evidence, maxDrop) };
}
