import { z } from "zod";
import { findBenchmark, requireAdmin } from "../accounts/access";
import { audit } from "../accounts/audit";
import type { Viewer } from "../accounts/viewer";
import { UserError } from "../errors";
import { line, readInput } from "../input";
import type { RulebookName } from "../scoring";
import { checkStamp, stampOf } from "../stamp";
import { repeatVersion } from "./add-version";
import { newestVersion, type VersionInfo } from "./versions";

export const judgeStamp = ({ judge }: VersionInfo) => stampOf([judge]);

function requireDeclared(rulebook: RulebookName | undefined): void {
  if (rulebook !== "declared")
    throw new UserError(
      "conflict",
      "Only a benchmark under the declared scoring rules can have a judge.",
    );
}

/**
 * Refuses a judge that could not be asked: a name that is none, or a provider whose key is not set.
 */
export async function checkJudge(name: string, rulebook: RulebookName): Promise<void> {
  requireDeclared(rulebook);
  const { openModel } = await import("../extractors/models/providers");
  await openModel(name);
}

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
  await repeatVersion(version!, judge, judge ? `Judged by ${judge}` : "No judge");
  await audit(viewer, "set judge", `${slug}: ${judge ?? "none"}`);
}
