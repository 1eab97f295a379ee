import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { withScratch } from "../../lib/formats/disk/files";
import { invoicePredictions, invoices, writeInvoices } from "../../lib/testing/fixtures";
import { childrenOf, compareBuilds, peakMegabytes, type Board } from "./builds";
import { flood, visit, waitsDuring } from "./load";
import { quantile } from "./measure";
import { writeWorkload } from "./workloads";

const VISITORS = 16;
const SECONDS = 5;
/** Slow enough for a site that renders every page to keep up when it is otherwise idle. */
const PAGE_EVERY_MS = 100;

const p95 = (waits: number[]) => quantile(waits, 0.95);

export function invoiceBoard(folder: string, documents: number, runs: number): Board {
  const all = invoices(documents);
  const runOf = (at: number) =>
    invoicePredictions(
      { seed: `run ${at}`, accuracy: 0.6 + at / 50, costUsd: 0.01 + at / 100 },
      all,
    );
  return {
    slug: "invoices",
    folder: writeInvoices(join(folder, "invoices"), all),
    runs: Array.from({ length: runs }, (_, at) => runOf(at)),
  };
}

/** Twenty different choices of six among twelve runs. */
function comparisonsOf(ids: string[]): string[] {
  return Array.from({ length: 20 }, (_, at) => {
    const offsets = [0, 1, 2, 3, 4, at < ids.length ? 5 : 6];
    return `/compare?ids=${offsets.map((offset) => ids[(at + offset) % ids.length])}`;
  });
}

/** Visitors to a board of 370 documents and twelve runs. */
export const benchReaders = () =>
  withScratch((folder) =>
    compareBuilds("Readers", [invoiceBoard(folder, 370, 12)], async ({ url, pid }, ids) => {
      const board = () => `${url}/benchmarks/invoices`;
      const boardP95 = async (work: Promise<unknown>) =>
        p95(await waitsDuring(work, board, PAGE_EVERY_MS));
      await flood(board, VISITORS, 2);
      const perSecond = await flood(board, VISITORS, SECONDS);
      const megabytes = peakMegabytes(pid);
      const idle = await boardP95(sleep(1000 * SECONDS));
      const comparisons = comparisonsOf(ids.invoices!).map((path) => visit(url + path));
      const comparing = await boardP95(Promise.all(comparisons));
      let made = 0;
      const unseen = flood(() => `${board()}?unseen=${made++}`, VISITORS, SECONDS);
      const flooded = await boardP95(unseen);
      return {
        "Board pages a second": perSecond,
        "Peak memory by then, MB": megabytes,
        "The board's p95 when idle, ms": idle,
        "During 20 six-run comparisons, ms": comparing,
        "The same, times idle": comparing / idle,
        "During never-seen addresses, ms": flooded,
        "That, times idle": flooded / idle,
        "Never-seen addresses a second": await unseen,
        "Peak memory at the end, MB": peakMegabytes(pid),
      };
    }),
  );

/** Views of six runs on 3,700 documents, and how long each holds up the health check. */
export const benchComparison = () =>
  withScratch((folder) =>
    compareBuilds("3,700 documents", [invoiceBoard(folder, 3700, 6)], async ({ url }, ids) => {
      const runs = ids.invoices!;
      const figures: Record<string, number> = {};
      const views = {
        "The board": "/benchmarks/invoices",
        "A six-run comparison": `/compare?ids=${runs}`,
        "The same in the API, on half": `/api/v1/compare?ids=${runs}&tag=domain:banking`,
        "A run's page": `/submissions/${runs[0]}`,
        "Another run's page": `/submissions/${runs[1]}`,
        "A third run in the API": `/api/v1/submissions/${runs[2]}`,
      };
      await visit(`${url}/api/health`);
      for (const [name, path] of Object.entries(views)) {
        const first = visit(url + path);
        const health = await waitsDuring(first, () => `${url}/api/health`);
        figures[`${name}: new, ms`] = await first;
        figures[`${name}: slowest health check meanwhile, ms`] = Math.max(...health);
        figures[`${name}: seen, ms`] = await visit(url + path);
      }
      return figures;
    }),
  );

function giantBoard(folder: string): Board {
  writeWorkload("giant", folder);
  const { id, output } = JSON.parse(readFileSync(join(folder, "predictions.jsonl"), "utf8"));
  // Each run lacks other rows, so that none is a copy.
  const runOf = (at: number) =>
    JSON.stringify({ id, output: { rows: output.rows.slice(100 * at) } });
  return { slug: "giant", folder: join(folder, "benchmark"), runs: [0, 1, 2, 3, 4, 5].map(runOf) };
}

/** Small documents' cells, each asked for the first time, beside six runs' cells on `giant`. */
export const benchCells = () =>
  withScratch((folder) => {
    const boards = [invoiceBoard(folder, 370, 1), giantBoard(join(folder, "giant"))];
    return compareBuilds("Cells", boards, async ({ url, pid }, ids) => {
      const cells = (slug: string, document: string) =>
        `${url}/api/v1/benchmarks/${slug}/cells?document=${document}&ids=${ids[slug]}`;
      const documents = invoices(370);
      let asked = 0;
      const small = () => cells("invoices", documents[asked++ % documents.length]!.id);
      await visit(small());
      const idle = p95(await waitsDuring(sleep(3000), small, PAGE_EVERY_MS));
      const giant = visit(cells("giant", "all/ledger-0"));
      const during = p95(await waitsDuring(giant, small, PAGE_EVERY_MS));
      return {
        "A small document's p95 when idle, ms": idle,
        "During the view of `giant`, ms": during,
        "The same, times idle": during / idle,
        "The view of `giant`, ms": await giant,
        "Peak memory of the largest task process, MB": Math.max(
          ...childrenOf(pid).map(peakMegabytes),
        ),
        "Peak memory of the site's process, MB": peakMegabytes(pid),
      };
    });
  });
