// A private benchmark is listed as a copy of its newest version, so that nothing else of it is
// published: no earlier version, no run and no member.
import { questionListsOf } from "../../benchmarks/open-questions";
import { publicBoard } from "../../benchmarks/published/boards";
import { inVersion, versionInReview } from "../../benchmarks/versions";
import { plural } from "../../display";
import { UserError } from "../../errors";
import { readValue, streamChunks, writeChunks } from "../../store/chunks";
import { db } from "../../store/client";
import { runTask } from "../run-task";
import type { Planning, RequestOf, Revision } from "../types";

async function copyValue(key: string): Promise<string> {
  const shared = key.replace(/^own\/[^/]+\//, "");
  await writeChunks([{ key: shared, chunks: streamChunks(key) }]);
  return shared;
}

export async function listCopy(
  planning: Planning,
  { from, name }: RequestOf<"listing">,
): Promise<Revision> {
  const { slug } = planning.benchmark;
  if (!planning.isNew || publicBoard(slug))
    throw new UserError("conflict", `The address "${slug}" is already used. Choose another.`);
  const source = await db().benchmark.findUnique({ where: { slug: from } });
  if (!source) throw new UserError("not_found", "The benchmark to copy has been deleted.");
  const version = await versionInReview(source);
  const lists = await questionListsOf(source);
  const rows = await db().document.findMany({
    where: inVersion(version),
    omit: { benchmarkId: true, since: true, until: true, erased: true },
    orderBy: { name: "asc" },
  });

  const onProgress = planning.step("Copying documents");
  const written = [];
  let undecided = 0;
  for (const row of rows) {
    const spool = planning.spool();
    const copy = await runTask("copyDocument", {
      ...spool,
      content: await readValue(row.contentKey),
      rulebook: version.rulebook,
      pages: row.pages,
      extension: row.fileKey && row.extension,
      hasQuestions: !!lists.get(row.name)?.summary.stakes.length,
    });
    await planning.store(spool.spoolPath, copy.values);
    const fileKey = row.fileKey && (await copyValue(row.fileKey));
    const instructionsKey = row.instructionsKey && (await copyValue(row.instructionsKey));
    written.push({ ...row, ...copy.row, fileKey, instructionsKey });
    if (row.hasGold && !copy.row.hasGold) undecided++;
    onProgress(written.length, rows.length);
  }

  const { rulebook, timeLimitSeconds } = version;
  const warnings = [
    "Anyone will be able to see and download these documents and their ground truth, with the names of those who verified it. Earlier versions, runs and members are not copied.",
    undecided > 0 &&
      `${plural(undecided, "document comes", "documents come")} without ground truth, because the draft has open questions.`,
  ].filter((each) => each !== false);
  const details = { name, description: source.description, labels: source.labels as object };
  const note = `A copy of version ${version.number} of a private benchmark`;
  return { note, written, rulebook, timeLimitSeconds, details, warnings, copies: version };
}
