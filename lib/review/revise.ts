import { findBenchmark } from "../accounts/access";
import { audit } from "../accounts/audit";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { addVersion, changesSince } from "../benchmarks/add-version";
import { planCarry } from "../benchmarks/carry-review";
import {
  newestVersion,
  requireVersion,
  touchBoard,
  versionInReview,
  type VersionInfo,
} from "../benchmarks/versions";
import { plural } from "../display";
import { UserError } from "../errors";
import { stringifyJson } from "../json/value";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { touchedCells, type ReviewCell } from "./cells";
import { planVersion } from "./plan-version";

const changedMeanwhile = () =>
  new UserError(
    "conflict",
    "The decisions have changed since this preview, so no version was made. Reload the page to see them.",
  );

/** What the next version would change, and what it would leave. Its digest makes that version. */
export async function previewVersion(viewer: Viewer, slug: string) {
  const benchmark = await findBenchmark(viewer, slug, "maintain");
  const version = await versionInReview(benchmark);
  await limitRate("costly requests", viewer);
  const { revised, changes, heldBack, drafts, digest } = await planVersion(version);
  return { benchmark, version, revised, changes, heldBack, drafts, digest };
}

const votesOn = (cells: ReviewCell[], documents: string[]) =>
  cells
    .filter(({ document }) => documents.includes(document))
    .flatMap(({ document, votes }) => votes.map((vote) => stringifyJson([document, vote])))
    .sort()
    .join();

/**
 * Makes a version from the decisions that reviewers have settled. A draft joins it once none of its
 * cells is open. Given a preview's digest, it makes that very version or none.
 */
export async function reviseGold(
  viewer: Viewer,
  slug: string,
  previewed?: string,
): Promise<number> {
  const benchmark = await findBenchmark(viewer, slug, "maintain");
  const version = await requireVersion(benchmark);
  if ((await newestVersion(benchmark.id))?.id !== version.id)
    throw new UserError(
      "conflict",
      "A newer version is still being scored. Wait until the board has switched to it.",
    );
  const plan = await planVersion(version, { store: true });
  if (!plan.revised.length)
    throw new UserError(
      "conflict",
      "There is nothing to make a version from: no settled decision changes the ground truth, and no draft is complete.",
    );
  if (previewed !== undefined && previewed !== plan.digest) throw changedMeanwhile();
  return makePlannedVersion(viewer, benchmark, version, plan);
}

export async function makePlannedVersion(
  viewer: Viewer,
  benchmark: Benchmark,
  version: VersionInfo,
  plan: Awaited<ReturnType<typeof planVersion>>,
): Promise<number> {
  const { documents, revised } = plan;
  const changes = await changesSince(version, documents);
  const carried = await planCarry(version, documents, plan.applied);
  const note = `${plural(plan.changes.length, "reviewed cell")} in ${plural(revised.length, "document")}`;
  return db().$transaction(async (tx) => {
    // The benchmark before its flags, as in an import, so that the two cannot wait on each other.
    await touchBoard(tx, benchmark.id);
    await tx.$executeRaw`SELECT FROM "Flag" WHERE "versionId" = ${version.id} FOR UPDATE`;
    const cells = await touchedCells(version, { tx });
    if (votesOn(cells, revised) !== votesOn(plan.cells, revised)) throw changedMeanwhile();
    const number = await addVersion(tx, benchmark.id, {
      documents,
      rulebook: version.rulebook,
      judge: version.judge,
      note,
      changes,
      carried,
      after: version,
    });
    await audit(viewer, "make version", `${benchmark.slug}, version ${number}`, tx);
    return number;
  });
}
