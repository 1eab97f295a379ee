// The first view of each page and route, and each command, on small inputs and on ten times those.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hashPassword } from "../../lib/accounts/secrets";
import { findAccount } from "../../lib/accounts/viewer";
import { compareSystems } from "../../lib/changes/requests";
import { withScratch } from "../../lib/formats/disk/files";
import { withServices } from "../../lib/server/services";
import { db } from "../../lib/store/client";
import { invoices, invoiceSchema } from "../../lib/testing/fixtures";
import { finishJobs } from "../../lib/testing/jobs";
import { signIn } from "../../lib/testing/sign-in";
import { apiOf, cli } from "../../lib/testing/site";
import { writeFiles } from "../../lib/testing/write-files";
import { measureBuild, type Board, type Measured } from "./builds";
import { visit, waitsDuring } from "./load";
import { printHeader, printRow, secondsOf } from "./measure";
import { invoiceBoard } from "./reading";
import { timeCommand } from "./time-command";

const SIZES = [200, 2000];
const SYSTEMS = 6;
const EMAIL = "buyer@example.com";
const PASSWORD = "a password for the benchmark";
const NEEDS = "volume=100000&target=0.99&valueCost=0.05&errorCost=1";

/** Milliseconds, and the slowest health check meanwhile. */
type Timings = Map<string, [taken: number, slowest?: number]>;

function viewsOf(slug: string, ids: string[]): string[] {
  const board = `/benchmarks/${slug}`;
  const run = `/submissions/${ids[0]}`;
  const tabs = ["", "/about", "/documents", "/slices", "/fields", "/mistakes", `/choose?${NEEDS}`];
  const routes = ["/leaderboard", "/leaderboard?format=csv", "/documents", `/choose?${NEEDS}`];
  return [
    ...tabs.map((tab) => board + tab),
    ...[run, `${run}/mistakes`, `/compare?ids=${ids}`],
    ...routes.map((route) => `/api/v1${board}${route}`),
    ...[`/api/v1${run}/mistakes`, `/api/v1${run}/cells.csv`],
  ];
}

const PUBLIC_VIEWS = [
  ...["/overview", "/systems", "/log", "/feed.xml", "/sitemap.xml", "/embed/invoices/table"],
  ...["/benchmarks/invoices/preview.png", "/api/v1/overview"],
];
const OWNERS_TABS = ["/outputs", "/rules", "/truth", "/truth/values", "/manage"];

const filesOf = (documents: number) =>
  Object.fromEntries(invoices(documents).map(({ id }) => [`${id}.html`, `<p>${id}</p>`]));

function documentsForm(documents: number): FormData {
  const form = new FormData();
  form.set("name", "Own");
  form.append("file", new Blob([JSON.stringify(invoiceSchema)]), "schema.json");
  for (const [name, text] of Object.entries(filesOf(documents)))
    form.append("file", new Blob([text]), name);
  return form;
}

async function timeSite(site: Measured, board: Board, ids: string[], documents: number) {
  const { url, env } = site;
  const timings: Timings = new Map();
  async function time<T>(name: string, work: Promise<T>): Promise<T> {
    const health = waitsDuring(work, () => `${url}/api/health`);
    timings.set(name, [1000 * (await secondsOf(() => work)), Math.max(...(await health))]);
    return work;
  }
  async function view(whose: string, paths: string[], headers = {}) {
    for (const path of paths) {
      const name = path.replace(/\?(ids|volume)=.*/, "").replace(/(own-)?[\da-f]{8,}/, "ID");
      await time(`${whose}: ${name}`, visit(url + path, headers));
    }
  }
  await visit(`${url}/about`);
  await view("Visitor", [...viewsOf(board.slug, ids), ...PUBLIC_VIEWS]);

  const api = apiOf(url, await cli(env, "token", "--email", EMAIL));
  const made = api.json("/benchmarks", { method: "POST", body: documentsForm(documents) });
  const settled = async <T>(work: Promise<T>) => (await work, await finishJobs(), work);
  const { slug } = await time("Buyer: add the documents", settled(made));
  const sent = board.runs.map((lines, at) => api.submit(slug, { system: `System ${at}` }, lines));
  const runs = await time("Buyer: add the systems", settled(Promise.all(sent)));
  const buyer = { account: await findAccount({ email: EMAIL }), address: "" };
  await time("Buyer: draft", settled(compareSystems(buyer, slug, { drafts: true })));

  await db().user.updateMany({ data: { passwordHash: await hashPassword(PASSWORD) } });
  const cookie = await signIn(url, EMAIL, PASSWORD);
  const own = viewsOf(
    slug,
    runs.map(({ id }) => id),
  );
  const tabs = OWNERS_TABS.map((tab) => `/benchmarks/${slug}${tab}`);
  await view("Buyer", [...tabs, ...own, `/api/v1/benchmarks/${slug}/export.zip`], { cookie });
  return timings;
}

async function timeCommands({ folder, runs }: Board, scratch: string) {
  writeFiles(scratch, Object.fromEntries(runs.map((lines, at) => [`${at}.jsonl`, lines])));
  const files = runs.map((_, at) => join(scratch, `${at}.jsonl`));
  const commands = {
    score: ["score", folder, files[0]!],
    "score --baseline": ["score", folder, files.at(-1)!, "--baseline", files[0]!],
    lint: ["lint", folder],
    consensus: ["consensus", folder, ...files],
    combine: ["combine", folder, ...files, "--out", join(scratch, "combined.jsonl")],
  };
  const timings: Timings = new Map();
  for (const [name, args] of Object.entries(commands))
    timings.set(name, [1000 * (await timeCommand({}, ...args)).seconds]);
  return timings;
}

const timeAll = (documents: number) =>
  withScratch(async (scratch): Promise<Timings> => {
    const board = invoiceBoard(scratch, documents, SYSTEMS);
    writeFiles(board.folder, filesOf(documents));
    const onSite = await measureBuild([board], (site, ids) => {
      // This process joins the site's database, to do what only a page's form can ask for.
      process.env.DATABASE_URL = readFileSync(join(site.env.EXTRACTBENCH_DATA!, "address"), "utf8");
      return withServices(() => timeSite(site, board, ids.invoices!, documents));
    });
    return new Map([...onSite, ...(await timeCommands(board, scratch))]);
  });

export async function benchSizes(): Promise<void> {
  const small = await timeAll(SIZES[0]!);
  const large = await timeAll(SIZES[1]!);
  printHeader("First time", ...SIZES.map((size) => `${size} documents`), "Slowest health check");
  const inMs = (ms?: number) => (ms === undefined ? "" : `${Math.round(ms)} ms`);
  for (const [name, [taken, slowest]] of large)
    printRow(name, inMs(small.get(name)![0]), inMs(taken), inMs(slowest));
}
