import { z } from "zod";
import { requireAccount } from "../../accounts/access";
import { limitRate } from "../../accounts/rate-limits";
import type { Viewer } from "../../accounts/viewer";
import { copyDocuments } from "../../benchmarks/add-version";
import type { FlagDetail } from "../../benchmarks/flag-detail";
import { rewriteDocument } from "../../benchmarks/rewrite-document";
import { checkRoom } from "../../benchmarks/storage";
import { documentsOf, findDocument, versionInReview } from "../../benchmarks/versions";
import { plural } from "../../display";
import { readInput } from "../../input";
import { formatPath } from "../../json/path";
import { checkStamp, stampOf } from "../../stamp";
import { readValue } from "../../store/chunks";
import { db } from "../../store/client";
import { unpackJson } from "../../store/packing";
import { findOwnBenchmark } from "../find";
import { makeVersion } from "../make-version";
import { runTask } from "../run-task";

export const VALUES_A_PAGE = 200;

export async function readValues(
  viewer: Viewer,
  slug: string,
  { id, search, offset }: { id: string; search: string; offset: number },
) {
  const benchmark = await findOwnBenchmark(viewer, slug, "review");
  await limitRate("costly requests", viewer);
  const version = await versionInReview(benchmark);
  const documents = await documentsOf(version);
  const document = id ? await findDocument(version, id) : documents[0]!;
  const content = await readValue(document.contentKey);
  const window = { content, search, offset, limit: VALUES_A_PAGE };
  return {
    benchmark,
    version,
    document,
    documents,
    stamp: stampOf([document.contentKey]),
    ...(await runTask("listValues", window, { lane: "pages" })),
  };
}

const segments = z
  .array(z.union([z.string(), z.number().int().min(0)]))
  .min(1)
  .max(64);

const changesSchema = z.object({
  document: z.string(),
  stamp: z.string().optional(),
  values: z.array(z.object({ segments, text: z.string().max(100_000) })).max(5000),
  removed: z.array(segments).max(5000),
});

/** Typed or corrected values become a version at once, and settle any question on their cells. */
export async function saveValues(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const benchmark = await findOwnBenchmark(viewer, slug, "review");
  const { document: name, stamp, values, removed } = readInput(changesSchema, input);
  await limitRate("changes to a benchmark", viewer);
  await checkRoom(benchmark.ownerId);
  const after = await versionInReview(benchmark);
  const { contentKey } = await findDocument(after, name);
  checkStamp(stamp, stampOf([contentKey]));
  const documents = await copyDocuments(after);
  const document = documents.find((each) => each.name === name)!;
  await rewriteDocument(benchmark, document, async (target, store) => {
    const by = requireAccount(viewer).name;
    const edit = {
      content: await readValue(contentKey),
      rulebook: after.rulebook,
      values,
      removed,
      by,
    };
    const edited = await runTask("editValues", { ...edit, ...target }, { lane: "pages" });
    await store(edited.values);
    Object.assign(document, edited.row);
  });

  const paths = new Set(values.map((value) => formatPath(value.segments)));
  const flags = await db().flag.findMany({ where: { versionId: after.id, document: name } });
  const applied = flags.filter(({ detail }) => {
    const { kind, path } = unpackJson<FlagDetail>(detail).dispute;
    return kind !== "missing record" && paths.has(path);
  });
  const note = `${plural(values.length + removed.length, "correction")} in ${name}`;
  await makeVersion(viewer, benchmark, {
    after,
    documents,
    note,
    applied: applied.map(({ id }) => id),
    compares: false,
  });
}
