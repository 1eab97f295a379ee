import { join } from "node:path";
import { findBenchmark } from "../accounts/access";
import { audit } from "../accounts/audit";
import type { Viewer } from "../accounts/viewer";
import { readValue, writeChunks } from "../db/chunks";
import { db } from "../db/client";
import { plural } from "../display";
import { UserError } from "../errors";
import { withScratch } from "../formats/files";
import { inSandbox } from "../sandbox/pool";
import { unspool } from "../sandbox/spool";
import { addVersion, changesSince, copyDocuments } from "./add-version";
import { planCarry } from "./carry-review";
import { settledEdits } from "./review";
import { newestVersion, requireVersion } from "./versions";

/** Makes a version from the decisions that reviewers have settled. A draft joins it once none of its cells is open. */
export async function reviseGold(viewer: Viewer, slug: string): Promise<number> {
  const benchmark = await findBenchmark(viewer, slug, "maintain");
  const version = await requireVersion(benchmark);
  if ((await newestVersion(benchmark.id))?.id !== version.id)
    throw new UserError("conflict", "A newer version is still being scored. Wait until the board has switched to it.");
  const flags = await db().flag.findMany({
    where: { versionId: version.id },
    select: { id: true, document: true, reviews: true },
    orderBy: { createdAt: "asc" },
  });
  const drafts = await db().document.findMany({
    where: { versionId: version.id, draftKey: { not: null } },
    select: { name: true, draftKey: true },
  });

  const documents = await copyDocuments(version);
  const revised: string[] = [];
  const applied: string[] = [];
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
      const { row, values } = await inSandbox("editGold", {
        content,
        rules: version.rules,
        edits: settled.flatMap(({ edits }) => edits),
        pages: document.pages,
        spoolPath,
      });
      // Dismissed records change nothing, and their flags stay so that agreement does not raise them again.
      if (row.contentKey === document.contentKey) return;
      await writeChunks(unspool(spoolPath, values));
      Object.assign(document, row);
      revised.push(document.name);
      applied.push(...settled.map(({ id }) => id));
    });
  }
  if (!revised.length)
    throw new UserError(
      "conflict",
      "There is nothing to make a version from: no settled decision changes the gold, and no draft is complete.",
    );

  const changes = await changesSince(version, documents);
  const carried = await planCarry(version, documents, applied);
  const note = `${plural(applied.length, "reviewed cell")} in ${plural(revised.length, "document")}`;
  return db().$transaction(async (tx) => {
    const number = await addVersion(tx, benchmark.id, {
      documents,
      rules: version.rules,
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
