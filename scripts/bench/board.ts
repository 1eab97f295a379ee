import { join } from "node:path";
import { withScratch } from "../../lib/formats/disk/files";
import { seededRandom } from "../../lib/random";
import type { DocumentResult } from "../../lib/scoring";
import { db, newId } from "../../lib/store/client";
import { connect, disconnect } from "../../lib/store/connect";
import { figuresOf, packFigures } from "../../lib/store/figures";
import { packJson } from "../../lib/store/packing";
import { POSTGRES_PROGRAMS, startCluster } from "../../lib/testing/cluster";
import { invoices, writeInvoices } from "../../lib/testing/fixtures";
import { cli, startSite } from "../../lib/testing/site";
import { pageMilliseconds, printHeader, printRow, warmP95 } from "./measure";

const DOCUMENTS = 370;
const CELLS = 200;
const random = seededRandom("board");

function simulatedResult(skill: number, costUsd: number): DocumentResult {
  const correct = Math.round(CELLS * Math.min(1, skill + 0.3 * (random() - 0.5)));
  const grounding = { hits: correct >> 1, expected: CELLS, claims: CELLS };
  const counts = {
    cells: { correct, expected: CELLS, predicted: CELLS },
    word: grounding,
    page: grounding,
    records: { found: correct >> 3, expected: CELLS >> 3 },
  };
  return {
    status: "scored",
    valid: true,
    exact: true,
    valueF1: correct / CELLS,
    ...counts,
    costUsd,
    latencyMs: 1000,
    pages: 10,
  };
}

/** A board reads only each scoring's figures, so those are written directly. */
async function addSubmissions(count: number): Promise<void> {
  const { id: versionId, benchmarkId } = await db().version.findFirstOrThrow();
  for (let made = 0; made < count; made++) {
    const id = newId();
    const skill = 0.4 + 0.5 * random();
    const cost = 10 ** (-3 * random());
    const figures = packFigures(
      figuresOf(Array.from({ length: DOCUMENTS }, () => simulatedResult(skill, cost))),
    );
    await db().upload.create({
      data: {
        id,
        benchmarkId,
        complete: true,
        readings: {
          create: { id, context: "", predictions: [], matched: DOCUMENTS, problems: packJson([]) },
        },
        digest: id,
      },
    });
    await db().system.create({ data: { id, slug: id, name: `System ${id}`, key: id } });
    const scorings = {
      create: { id, versionId, readingId: id, status: "scored" as const, figures },
    };
    await db().submission.create({
      data: {
        id,
        benchmarkId,
        uploadId: id,
        system: `System ${id}`,
        systemId: id,
        onBoard: true,
        requestKey: id,
        visibility: "public",
        scorings,
      },
    });
  }
  await db().benchmark.update({ where: { id: benchmarkId }, data: { revision: { increment: 1 } } });
}

async function measure(board: string): Promise<number[]> {
  const afterChange = await pageMilliseconds(board);
  const warm = [await warmP95(board), await warmP95(`${board}?tag=domain:shipping`)];
  const unseen: number[] = [];
  for (const query of [
    "tag=length:short",
    "tag=domain:banking",
    "tag=domain:banking&tag=length:long",
    "mix=banking:3,shipping:1",
  ])
    unseen.push(await pageMilliseconds(`${board}?${query}`));
  return [...warm, Math.max(...unseen), afterChange];
}

/** A board's page with 20 and with 1,000 systems, on PostgreSQL. */
export async function benchBoard(): Promise<void> {
  if (!POSTGRES_PROGRAMS)
    return console.log("The board benchmark is skipped: it needs Debian's postgresql package.");
  const cluster = await startCluster();
  const env = { DATABASE_URL: cluster.url };
  const site = await startSite(env);
  connect(cluster.url);
  try {
    await withScratch((folder) =>
      cli(
        env,
        "import",
        writeInvoices(join(folder, "invoices"), invoices(DOCUMENTS)),
        "--slug",
        "board",
      ),
    );
    printHeader(
      "Submissions",
      "Warm p95",
      "Warm p95, sliced",
      "Slowest unseen slice",
      "First view after the change",
    );
    for (const [total, added] of [
      [20, 20],
      [1000, 980],
    ] as const) {
      await addSubmissions(added);
      printRow(
        total,
        ...(await measure(`${site.url}/benchmarks/board`)).map((time) => `${time.toFixed(0)} ms`),
      );
    }
  } finally {
    await disconnect();
    await site.stop();
    await cluster.remove();
  }
}
