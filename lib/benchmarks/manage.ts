import { z } from "zod";
import { findBenchmark, requireAdmin } from "../accounts/access";
import { audit } from "../accounts/audit";
import type { Viewer } from "../accounts/viewer";
import { UserError } from "../errors";
import { readModelName } from "../extractors/models/name";
import { flag, line, optionalNumber, paragraphs, readInput, requiredLine } from "../input";
import { db } from "../store/client";
import { repeatVersion } from "./add-version";
import { publicBoard } from "./published/boards";
import { newestVersion } from "./versions";

const settingsSchema = z.object({
  name: requiredLine(100),
  description: paragraphs(2000),
  membersOnly: flag.default(false),
  dailyQuota: optionalNumber(z.number().int().min(0).max(100_000)),
});

export async function updateBenchmark(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const { id } = await findBenchmark(viewer, slug, "maintain");
  const { membersOnly, ...data } = readInput(settingsSchema, input);
  const visibility = membersOnly ? "members" : "public";
  await db().benchmark.update({
    where: { id },
    data: { ...data, visibility, revision: { increment: 1 } },
  });
  await audit(
    viewer,
    "change settings",
    `${slug}: ${visibility}, quota ${data.dailyQuota ?? "default"}`,
  );
}

/**
 * Only an admin can name a judge, because it spends the site's keys. The judge is part of the
 * signature, so this makes a version.
 */
export async function setJudge(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  requireAdmin(viewer);
  const version = await newestVersion((await findBenchmark(viewer, slug)).id);
  const judge = readInput(z.object({ judge: line(200) }), input).judge || null;
  if (version?.rulebook !== "declared")
    throw new UserError(
      "conflict",
      "Only a benchmark under the declared rulebook can have a judge.",
    );
  if (judge) readModelName(judge);
  if (judge === version.judge) return;
  await repeatVersion(version, judge, judge ? `Judged by ${judge}` : "No judge");
  await audit(viewer, "set judge", `${slug}: ${judge ?? "none"}`);
}

export async function deleteBenchmark(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  requireAdmin(viewer);
  const { id } = await findBenchmark(viewer, slug);
  if (publicBoard(slug))
    throw new UserError(
      "conflict",
      "The two ExtractBench boards cannot be deleted. Make them members-only to hide them.",
    );
  if (readInput(z.object({ confirm: z.string() }), input).confirm !== slug)
    throw new UserError("bad_request", `Type "${slug}" to delete it with all its submissions.`);
  await db().benchmark.delete({ where: { id } });
  await audit(viewer, "delete benchmark", slug);
}
