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
  let decisions = 0;
  for (const document of documents) {
    const own = flags.filter((flag) => flag.document === document.name).map(({ reviews }) => settledEdits(reviews));
    const settled = own.filter((edits) => edits !== undefined);
    const draftKey = drafts.find(({ name }) => name === document.name)?.draftKey;
    if (draftKey ? settled.length < own.length : !settled.length) continue;
    await withScratch(async (folder) => {
      const spoolPath = join(folder, "spool");
      const content = await readValue(draftKey ?? document.contentKey);
      const { row, values } = await inSandbox("editGold", {
        content,
        rules: version.rules,
        edits: settled.flat(),
        pages: document.pages,
        spoolPath,
      });
      await writeChunks(unspool(spoolPath, values));
      Object.assign(document, row);
    });
    revised.push(document.name);
    decisions += settled.length;
  }
  if (!revised.length)
    throw new UserError(
      "conflict",
      "There is nothing to make a version from: no decision is settled, and no draft is complete.",
    );

  const changes = await changesSince(version, documents);
  const note = `${plural(decisions, "reviewed cell")} in ${plural(revised.length, "document")}`;
  return db().$transaction(async (tx) => {
    const number = await addVersion(tx, benchmark.id, {
      documents,
      rules: version.rules,
      judge: version.judge,
      note,
      changes,
      after: version,
    });
    const { id: versionId } = (await newestVersion(benchmark.id, tx))!;
    // Open work follows to the new version wherever its paths still hold: in untouched documents, and where no record moved.
    const moved = changes
      .filter(({ kind }) => kind.startsWith("record") || kind === "more")
      .map(({ document }) => document);
    const open = flags.filter(
      ({ document, reviews }) => !revised.includes(document) || (!moved.includes(document) && !settledEdits(reviews)),
    );
    await tx.flag.updateMany({ where: { id: { in: open.map(({ id }) => id) } }, data: { versionId } });
    for (const { name, draftKey } of drafts)
      if (!revised.includes(name)) await tx.document.updateMany({ where: { versionId, name }, data: { draftKey } });
    await audit(viewer, "make version", `${slug}, version ${number}`, tx);
    return number;
  });
}
