import { z } from "zod";
import { findBenchmark, requireAdmin } from "../accounts/access";
import { OPERATOR, type Viewer } from "../accounts/viewer";
import { line, readInput } from "../input";
import { noteRunsChanged } from "../benchmarks/runs-changed";
import { retryHeldBack } from "../benchmarks/switch-version";
import { SCORER_VERSION } from "../scoring";
import { db } from "../store/client";
import { checkJudge, requireDeclared } from "./check-judge";
import { makeChange } from "./make";
import { checkStamp, stampOf } from "../stamp";
import { newestVersion, type VersionInfo } from "../benchmarks/versions";

export const judgeStamp = ({ judge }: VersionInfo) => stampOf([judge]);

/**
 * Only an admin can name a judge, because it spends the site's keys. The judge is part of the
 * signature, so this makes a version.
 */
export async function setJudge(
  viewer: Viewer,
  slug: string,
  input: unknown,
  stamp?: string,
): Promise<void> {
  requireAdmin(viewer);
  const version = await newestVersion((await findBenchmark(viewer, slug)).id);
  const judge = readInput(z.object({ judge: line(200) }), input).judge || null;
  requireDeclared(version?.rulebook);
  checkStamp(stamp, judgeStamp(version!));
  if (judge === version!.judge) return;
  if (judge) await checkJudge(judge, version!.rulebook);
  const note = judge ? `Judged by ${judge}` : "No judge";
  await makeChange(viewer, slug, { kind: "scoring", judge, note });
}

/**
 * After an upgrade that changes scores, every board is scored again. A start also retries what
 * holds a version back, since a setting may have been mended.
 */
export async function followScorerVersion(): Promise<void> {
  for (const benchmark of await db().benchmark.findMany()) {
    const newest = await newestVersion(benchmark.id);
    if (newest?.status === "pending" && newest.scorer === SCORER_VERSION)
      await retryHeldBack(benchmark.id);
    if (!newest || Number(newest.scorer) >= Number(SCORER_VERSION)) continue;
    const note = `Scorer version ${SCORER_VERSION}`;
    await makeChange(OPERATOR, benchmark.slug, { kind: "scoring", note });
    await noteRunsChanged(db(), benchmark);
  }
}
