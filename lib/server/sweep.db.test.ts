import { writeFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import type { Viewer } from "../accounts/viewer";
import { ensureSystem } from "../benchmarks/systems";
import { listPath } from "../formats/disk/files";
import { readChunks, writeChunks } from "../store/chunks";
import { db, pool } from "../store/client";
import { readAhead } from "../store/read-ahead";
import { receiveUpload } from "../submissions/receive";
import { TEST_SERVER } from "../testing/database";
import { invoicePredictions, writeInvoices } from "../testing/fixtures";
import { useServices } from "../testing/services";
import { until } from "../testing/until";
import { sweep } from "./sweep";

const services = useServices();
const LINES = invoicePredictions({ seed: "sweep", accuracy: 0.8 });
let ada: Viewer;

beforeAll(async () => {
  ada = await services.user("ada");
  await services.importFolder(writeInvoices(services.scratch()), { slug: "invoices" });
});

async function upload() {
  const path = `${services.scratch()}.jsonl`;
  writeFileSync(path, LINES);
  return (await receiveUpload(ada, "invoices", await listPath(path))).id;
}
const store = (key: string) => writeChunks([{ key, chunks: [Buffer.from(key)] }]);
const keys = async () =>
  (await db().chunk.findMany({ select: { key: true } })).map(({ key }) => key).sort();
const ageEverything = () =>
  pool().query(
    `UPDATE "Upload" SET "createdAt" = '2000-01-01'; UPDATE "Chunk" SET "writtenAt" = '2000-01-01'`,
  );

test("what is abandoned goes, and what is in use or new stays", async () => {
  await services.submit(ada, "invoices", { system: "Kept" }, LINES);
  await Promise.all(["draft", "questions"].map(store));
  const { id: benchmarkId } = await db().benchmark.findFirstOrThrow();
  await db().questionList.create({
    data: { benchmarkId, document: "a", key: "questions", draftKey: "draft", summary: Buffer.of() },
  });
  const inUse = await keys();
  await upload();
  await Promise.all(["orphan", "stored again"].map(store));
  await ageEverything();
  const old = new Set(await keys());
  await upload();
  await Promise.all(["new", "stored again"].map(store));
  const fresh = (await keys()).filter((key) => !old.has(key));

  await sweep();
  expect(await keys()).toEqual([...inUse, ...fresh, "stored again"].sort());
  expect(await db().upload.count()).toBe(2);
});

test("values of any number of chunks are read back whole and in order", async () => {
  const values = [1, 3, 4, 5, 8, 13].map((length) => ({
    key: `length ${length}`,
    chunks: Array.from({ length }, (_, index) => Buffer.from(`${index} of ${length}`)),
  }));
  await writeChunks(values);
  const stored = await readChunks([...values.map(({ key }) => key), "absent", "length 8"]);
  expect(stored).toEqual(new Map(values.map(({ key, chunks }) => [key, chunks])));
});

test("values that are read ahead come in their order, a large one in a batch of its own", async () => {
  const sizes = Array.from({ length: 230 }, (_, at) => (at === 120 ? 1 << 19 : 1 + at));
  const values = sizes.map((size, at) => ({ key: `ahead ${at}`, chunks: [Buffer.alloc(size)] }));
  await writeChunks(values);
  const batches = [];
  const sizeAt = readAhead([...values.map(({ key }) => key), "absent"], (batch, first) => {
    batches.push(first);
    return batch.map(([chunk]) => chunk.length);
  });
  for (const at of sizes.slice(0, 221).keys()) expect(await sizeAt(at)).toBe(sizes[at]);
  expect(batches).toEqual([0, 100, 120, 121]);
  await expect(sizeAt(221)).rejects.toThrow("absent is missing");
});

test.skipIf(!TEST_SERVER)(
  "an old upload that is being submitted at that moment stays",
  async () => {
    const uploadId = await upload();
    await ageEverything();
    const { benchmarkId } = await db().upload.findUniqueOrThrow({ where: { id: uploadId } });
    let sweeping;
    await db().$transaction(async (tx) => {
      const { id: systemId } = await ensureSystem(tx, { ownerId: null, name: "Late" });
      await tx.submission.create({
        data: { id: "late", benchmarkId, uploadId, system: "Late", systemId, requestKey: "" },
      });
      sweeping = sweep();
      const waiting =
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'";
      await until(
        "the sweep waits for the upload",
        async () => (await pool().query(waiting)).rowCount,
      );
    });
    await sweeping;
    expect(await db().submission.count({ where: { id: "late" } })).toBe(1);
  },
);
