// What is kept of a change while it is planned, and while its plan waits.
import { createReadStream } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { digestOf } from "../digest";
import type { SourceFile } from "../formats/disk/files";
import { readChunks, writeChunks } from "../store/chunks";
import { db } from "../store/client";
import { storedFormat } from "../store/formats";
import { changePrefix, fileName } from "../store/keys";
import { CHUNK_SIZE, compress, fromChunks, toChunks } from "../store/packing";
import type { ChangeRequest, Plan, Preview } from "./types";

export const requestFormat = storedFormat<ChangeRequest>("request for a change", [
  // A schema was named by one of its documents.
  ({ document, ...request }) => ({
    ...request,
    ...(!!document && { set: `document:${document}` }),
  }),
]);

export const previewFormat = storedFormat<Preview>("preview of a change");

/** Stands for all that is promised. Which cells serve as examples is no part of that. */
export const stampOfPreview = (preview: Preview) =>
  digestOf([previewFormat.bytes({ ...preview, examples: [] })]).slice(0, 16);

/** The sweep takes values that nothing uses after a day, and so may have taken an older plan's. */
const PLAN_LIFE_MS = 12 * 3_600_000;

/** They go into the database, so that any process can read them, and read them again. */
export async function keepFiles(changeId: string, files: SourceFile[]): Promise<void> {
  function* values() {
    for (const [index, { path }] of files.entries()) {
      const chunks = createReadStream(path, { highWaterMark: CHUNK_SIZE }).map(compress);
      yield { key: changePrefix(changeId) + fileName(index), chunks };
    }
  }
  await writeChunks(values(), { changeId });
}

const planKey = (changeId: string, stamp = "") => `${changePrefix(changeId)}plan/${stamp}`;

export async function keepPlan(changeId: string, plan: Plan): Promise<void> {
  await db().chunk.deleteMany({ where: { changeId, key: { startsWith: planKey(changeId) } } });
  const chunks = toChunks(serialize({ plan, madeAt: Date.now() }));
  await writeChunks([{ key: planKey(changeId, stampOfPreview(plan.preview)), chunks }], {
    changeId,
  });
}

/** The plan that a preview shows, unless it has to be made again. */
export async function keptPlan(changeId: string, preview: Preview): Promise<Plan | undefined> {
  const key = planKey(changeId, stampOfPreview(preview));
  const chunks = (await readChunks([key])).get(key);
  if (!chunks) return undefined;
  const { plan, madeAt } = deserialize(fromChunks(chunks)) as { plan: Plan; madeAt: number };
  return Date.now() - madeAt < PLAN_LIFE_MS ? plan : undefined;
}
