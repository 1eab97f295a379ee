import { join } from "node:path";
import { findBenchmark, validReviews } from "../accounts/access";
import { audit } from "../accounts/audit";
import type { Viewer } from "../accounts/viewer";
import { addVersion, changesSince, copyDocuments } from "../benchmarks/add-version";
import { planCarry } from "../benchmarks/carry-review";
import { runTask } from "../benchmarks/run-task";
import {
  newestVersion,
  requireVersion,
  touchBoard,
  type VersionInfo,
} from "../benchmarks/versions";
import { plural } from "../display";
import { UserError } from "../errors";
import { withScratch } from "../formats/files";
import { readValue, writeChunks } from "../store/chunks";
import { db, type Transaction } from "../store/client";
import { unspool } from "../store/spool";
import { settledEdits } from "./decide";

const flagsOf = ({ id, benchmarkId }: VersionInfo, tx: Transaction) =>
  tx.flag.findMany({
    where: { versionId: id },
    select: {
      id: true,
      document: true,
      reviews: { where: validReviews(benchmarkId), orderBy: { createdAt: "asc" } },
    },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });

/**
 * Makes a version from the decisions that reviewers have settled. A draft joins it once none of its
 * cells is open.
 */
export async function reviseGold(viewer: Viewer, slug: string): Promise<number> {
  const benchmark = await findBenchmark(viewer, slug, "maintain");
  const version = await requireVersion(benchmark);
  if ((await newestVersion(benchmark.id))?.id !== version.id)
    throw new UserError(
      "conflict",
      "A newer version is still being scored. Wait until the board has switched to it.",
    );
  const flags = await flagsOf(version, db());
  const drafts = await db().document.findMany({
    where: { versionId: version.id, draftKey: { not: null } },
    select: { name: true, draftKey: true },
  });

  const documents = await copyDocuments(version);
  const revised: string[] = [];
  const applied = new Set<string>();
  for (const document of documents) {
    const own = flags.filter((flag) => flag.document === document.name);
    const settled = own.flatMap(({ id, reviews }) => {
      const edits = settledEdits(reviews);
      return edits ? { id, edits } : [];
    });
    const draftKey = drafts.find(({ name }) => name === document.name)?.draftKey;
    if (draftKey ? settled.length < own.length : !settled.length) continue;
    await withScratch(async (folder) => {
      const spoolPath = join(folder, "spool");
      const content = await readValue(draftKey ?? document.contentKey);
      const { row, values } = await runTask("editGold", {
        content,
        rulebook: version.rulebook,
        edits: settled.flatMap(({ edits }) => edits),
        pages: document.pages,
        spoolPath,
      });
      if (row.contentKey === document.contentKey) return;
      await writeChunks(unspool(spoolPath, values));
      Object.assign(document, row);
      revised.push(document.name);
      // A dismissed record changes nothing, and its flag stays so that agreement does not raise it
      // again.
      for (const { id, edits } of settled) if (edits[0]!.kind !== "dismiss") applied.add(id);
    });
  }
  if (!revised.length)
    throw new UserError(
      "conflict",
      "There is nothing to make a version from: no settled decision changes the gold, and no draft is complete.",
    );

  const changes = await changesSince(version, documents);
  const carried = await planCarry(version, documents, [...applied]);
  const note = `${plural(applied.size, "reviewed cell")} in ${plural(revised.length, "document")}`;
  const decisions = (list: typeof flags) =>
    JSON.stringify(
      list
        .filter(({ id }) => applied.has(id))
        .map(({ reviews }) => reviews.map((each) => each.createdAt)),
    );
  return db().$transaction(async (tx) => {
    // The benchmark before its flags, as in an import, so that the two cannot wait on each other.
    await touchBoard(tx, benchmark.id);
    await tx.$executeRaw`SELECT FROM "Flag" WHERE "versionId" = ${version.id} FOR UPDATE`;
    if (decisions(await flagsOf(version, tx)) !== decisions(flags))
      throw new UserError("conflict", "A decision was changed meanwhile. Try again.");
    const number = await addVersion(tx, benchmark.id, {
      documents,
      rulebook: version.rulebook,
      judge: version.judge,
      note,
      changes,
      carried,
      after: version,
    });
    await audit(viewer, "make version", `${slug}, version ${number}`, tx);
    return number;
  });
}
