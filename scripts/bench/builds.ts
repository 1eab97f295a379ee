import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { withScratch } from "../../lib/formats/disk/files";
import { packagePath } from "../../lib/runtime/package-root";
import { apiOf, cli, startSite, type Site } from "../../lib/testing/site";
import { printHeader, printRow } from "./measure";

export interface Board {
  slug: string;
  folder: string;
  /** JSON Lines, for each public run. */
  runs: string[];
}

/** Each board's runs' ids, by its slug. */
type RunIds = Record<string, string[]>;
export type Measured = Site & { env: Record<string, string> };
type Measure<T = Record<string, number>> = (site: Measured, ids: RunIds) => Promise<T>;

// The rate limits are lifted, since every simulated visitor has the same address.
const SETTINGS = { DATABASE_URL: "", EXTRACTBENCH_RATE_FACTOR: "1000" };

async function fill(env: Record<string, string>, boards: Board[]): Promise<RunIds> {
  const site = await startSite(env);
  try {
    const token = await cli(env, "token", "--email", "bench@example.com", "--admin");
    const api = apiOf(site.url, token);
    const ids: RunIds = {};
    for (const { slug, folder, runs } of boards) {
      await cli(env, "import", folder, "--slug", slug);
      const submitted = runs.map((lines, at) =>
        api.submit(slug, { system: `System ${at}`, publish: "true" }, lines),
      );
      ids[slug] = (await Promise.all(submitted)).map(({ id }) => id);
    }
    return ids;
  } finally {
    await site.stop();
  }
}

/** The site is started again once it is filled, so that its caches and its memory are fresh. */
export function measureBuild<T>(boards: Board[], measure: Measure<T>, checkout = packagePath()) {
  return withScratch(async (data) => {
    const env = { ...SETTINGS, EXTRACTBENCH_DATA: data, CLI: join(checkout, "dist", "cli.js") };
    const ids = await fill(env, boards);
    const site = await startSite(env);
    return measure({ ...site, env }, ids).finally(site.stop);
  });
}

const shown = (figure: number) => figure.toFixed(figure < 100 ? 1 : 0);

/** Measures this build, and after it the built checkout that BENCH_BASELINE names, if any. */
export async function compareBuilds(title: string, boards: Board[], measure: Measure) {
  const { BENCH_BASELINE } = process.env;
  const ours = await measureBuild(boards, measure);
  const theirs = BENCH_BASELINE && (await measureBuild(boards, measure, resolve(BENCH_BASELINE)));
  printHeader(title, "This build", ...(theirs ? ["Baseline", "Ratio"] : []));
  for (const [name, figure] of Object.entries(ours)) {
    const beside = theirs ? [shown(theirs[name]!), (figure / theirs[name]!).toPrecision(3)] : [];
    printRow(name, shown(figure), ...beside);
  }
}

/** By Linux's count: the most memory that a process has held so far, or with VmRSS what it holds. */
export function megabytesOf(pid: number, count: "VmHWM" | "VmRSS"): number {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Number(new RegExp(`${count}:\\s*(\\d+)`).exec(status)![1]) / 1024;
}

export const peakMegabytes = (pid: number) => megabytesOf(pid, "VmHWM");

export function childrenOf(pid: number): number[] {
  const listed = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8");
  return listed.split(" ").filter(Boolean).map(Number);
}
