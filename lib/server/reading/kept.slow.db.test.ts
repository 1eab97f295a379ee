import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { changeUser } from "../../accounts/administer";
import { removeMember } from "../../accounts/members";
import { changeName } from "../../accounts/profile";
import { hashPassword } from "../../accounts/secrets";
import { createTeam, joinTeam } from "../../accounts/teams/join";
import { renameTeam, verifyTeam } from "../../accounts/teams/name";
import { OPERATOR } from "../../accounts/viewer";
import { deleteBenchmark, setVisibility, updateBenchmark } from "../../benchmarks/manage";
import { seededRandom } from "../../random";
import { db } from "../../store/client";
import { changeSubmission, deleteSubmission } from "../../submissions/change";
import { moderateSubmission } from "../../submissions/moderate";
import { pinRun } from "../../submissions/pin";
import { editProfile } from "../../submissions/profile";
import { leaveTeam } from "../../submissions/teams/leave";
import { applied } from "../../testing/changes";
import { invoicePredictions, invoices, writeInvoices } from "../../testing/fixtures";
import { ownBenchmark } from "../../testing/own-benchmark";
import { finishJobs, useServices } from "../../testing/services";
import { signIn } from "../../testing/sign-in";
import { startSite } from "../../testing/site";
import { reportCell } from "../../truth/report";

// This process is the other machine: it writes behind the back of the site that is read.
const services = useServices({ EXTRACTBENCH_RATE_FACTOR: "1000" });
const PASSWORD = "a long enough password";
const DOCUMENTS = invoices(6);
const random = seededRandom(process.env.FUZZ_SEED ?? "kept answers");
const cookies = { visitor: "" };
const runs = {};
let site,
  own,
  team,
  system,
  made = 0;

const as = services.viewerOf;
const send = async (name, slug, details) =>
  services.submit(
    await as(name),
    slug,
    details,
    invoicePredictions({ seed: `${made++}`, accuracy: 0.7 }, DOCUMENTS),
  );
const change = async (name, id, details) => changeSubmission(await as(name), id, details);
const enter = async (name) =>
  (cookies[name] = await signIn(site.url, `${name}@example.com`, PASSWORD));
const importBoard = (slug, documents = DOCUMENTS) =>
  services.importFolder(writeInvoices(join(services.scratch(), slug), documents), {
    slug,
    replace: true,
  });

beforeAll(async () => {
  const { DATABASE_URL, EXTRACTBENCH_DATA } = process.env;
  const url = DATABASE_URL || readFileSync(join(EXTRACTBENCH_DATA, "address"), "utf8");
  site = await startSite({ DATABASE_URL: url }, "--no-worker");
  for (const name of ["ben", "cy", "dee"]) await services.user(name);
  await db().user.updateMany({ data: { passwordHash: await hashPassword(PASSWORD) } });
  for (const name of ["ben", "cy"]) await enter(name);
  for (const slug of ["first", "second"]) await importBoard(slug);
  team = await createTeam(await as("ben"), { name: "Quill" });
  runs.open = await send("ben", "first", { system: "Quillon", publish: true });
  runs.elsewhere = await send("ben", "second", { system: "Quillon", publish: true });
  runs.closed = await send("ben", "first", { system: "Quillon" });
  runs.team = await send("ben", "first", { system: "Inkwell", team });
  runs.rival = await send("dee", "first", { system: "Rival", publish: true });
  system = (await db().system.findFirstOrThrow({ where: { name: "Quillon" } })).slug;
  const schema = { type: "object", properties: { total: { type: "number" } } };
  const files = { "schema.json": schema, "gold/a.json": { total: 1 }, "gold/b.json": { total: 2 } };
  own = await ownBenchmark(services, await as("ben"), files, {
    Mine: { a: { total: 1 }, b: { total: 3 } },
  });
  return () => site.stop();
});

const pages = () => [
  ...[
    "/",
    "/benchmarks/first",
    "/benchmarks/first/about",
    "/benchmarks/second",
    `/benchmarks/${own.slug}`,
  ],
  ...[runs.open, runs.closed, runs.team].map((id) => `/submissions/${id}`),
  ...[`/systems/${system}`, `/compare?ids=${runs.open},${runs.rival}`],
];
const API = [
  ...["/api/v1/benchmarks", "/api/v1/benchmarks/first/leaderboard", "/api/v1/overview"],
  ...["/feed.xml", "/sitemap.xml", "/embed/first/table"],
];

/** What a reader ends up seeing. A slow section comes after its placeholder, so order is left out. */
const wordsOf = (text) =>
  text
    .replace(/<!--\$\?-->.*?<!--\/\$-->/gs, " ")
    .replace(/<script.*?<\/script>|<[^>]*>/gs, " ")
    .split(/\s+/)
    .filter(Boolean)
    .sort()
    .join(" ");

async function read(reader, path, headers = {}) {
  const response = await fetch(site.url + path, {
    headers: { cookie: cookies[reader], ...headers },
  });
  const isHit = !!response.headers.get("cache-status")?.endsWith("hit");
  return { isHit, seen: `${response.status} ${wordsOf(await response.text())}` };
}

/** Reads every page as everyone, compares what was kept with a fresh render, and names the rest. */
async function readAll(after) {
  const renewed = [];
  const kept = [];
  for (const reader of Object.keys(cookies))
    for (const path of reader === "visitor" ? [...pages(), ...API] : pages()) {
      const { isHit, seen } = await read(reader, path);
      if (!isHit && seen.startsWith("200")) renewed.push(`${reader} ${path}`);
      if (isHit) kept.push({ reader, path, seen });
    }
  // Renders share some reads until the next write, and a fresh one must share nothing.
  await db().$executeRaw`SELECT site_stamp.renew_topic('anything')`;
  for (const { reader, path, seen } of kept) {
    // Next's router sends this header, so it is part of an answer's key.
    const fresh = await read(reader, path, { "next-url": `/${made++}` });
    expect(fresh, `${reader} at ${path}, after "${after}"`).toEqual({ isHit: false, seen });
  }
  return renewed;
}

test("a write renews only what it can change", async () => {
  await readAll("the start");
  const renewedBy = async (name, write) => {
    await write();
    await finishJobs();
    return (await readAll(name)).filter((each) => each.startsWith("visitor"));
  };
  const privateWrites = async () => {
    await signIn(site.url, "dee@example.com", PASSWORD);
    await change("ben", runs.closed, { notes: "Private" });
    await send("cy", "first", { system: "Private" });
    await applied(own.owner, own.correct("b", { values: [{ segments: ["total"], text: "3" }] }));
  };
  expect(await renewedBy("private writes", privateWrites)).toEqual([]);
  const renewed = await renewedBy("a public edit", () =>
    change("ben", runs.elsewhere, { notes: "Public" }),
  );
  expect(renewed).toContain("visitor /benchmarks/second");
  expect(renewed).not.toContain("visitor /benchmarks/first");
});

test("a page that fails is logged under the reference that it shows", async () => {
  const { id, request } = await db().change.findFirstOrThrow({ where: { slug: own.slug } });
  await db().change.update({ where: { id }, data: { request: Buffer.from("damaged") } });
  const response = await fetch(`${site.url}/changes/${id}`, { headers: { cookie: cookies.ben } });
  const [, reference] = /digest\\":\\"(\d+)/.exec(await response.text());
  await db().change.update({ where: { id }, data: { request } });
  await expect.poll(site.output).toContain(`"reference":"${reference}`);
});

const settings = (name) => ({ name, description: name, dailyQuota: null });
const account = (name, action) =>
  changeUser(OPERATOR, { email: `${name}@example.com`, change: action });
const idOf = async (name) => (await as(name)).account.id;

/** Each story's steps keep their order, and the stories are mixed. */
const STORIES = [
  {
    "withdraw a run": () => change("ben", runs.open, { published: false }),
    "publish it": () => change("ben", runs.open, { published: true }),
    "edit it": () => change("ben", runs.open, { organisation: "Feather", totalCost: 3 }),
    "edit its system": async () =>
      editProfile(await as("ben"), system, {
        kind: "Model",
        organisation: "Down",
        link: "",
        reasoning: "",
        openWeights: "",
      }),
    "pin a private run": async () => pinRun(await as("ben"), runs.closed, { pinned: true }),
    "delete it": async () => deleteSubmission(await as("ben"), runs.closed),
  },
  {
    "join a team": async () => {
      const id = await idOf("cy");
      await db().$transaction((tx) => joinTeam(tx, team, id, "member"));
    },
    "edit its run": () => change("ben", runs.team, { label: "Second try" }),
    "rename it": async () => renameTeam(await as("ben"), team, { name: "Nib" }),
    "verify it": () => verifyTeam(OPERATOR, team, { verified: true }),
    "leave it": async () => leaveTeam(await as("cy"), team),
  },
  {
    "join a private benchmark": async () =>
      db().membership.create({
        data: { benchmarkId: (await own.find()).id, userId: await idOf("cy"), role: "member" },
      }),
    "add a system to it": () => own.send("Another", { a: { total: 1 } }),
    "rename that benchmark": () => updateBenchmark(own.owner, own.slug, settings("Ledgers")),
    "be removed from it": async () => removeMember(own.owner, own.slug, await idOf("cy")),
    "delete that benchmark": () => deleteBenchmark(own.owner, own.slug, { confirm: own.slug }),
  },
  {
    "close a benchmark": () => setVisibility(OPERATOR, "second", { visibility: "members" }),
    "open it": () => setVisibility(OPERATOR, "second", { visibility: "public" }),
    "rename a benchmark": () => updateBenchmark(OPERATOR, "second", settings("Later")),
    "import a version": () => importBoard("first", DOCUMENTS.slice(1)),
    "report a cell": async () =>
      reportCell(await as("dee"), "first", {
        document: DOCUMENTS[1].id,

        path: "total",
        note: "Look",
      }),
  },
  {
    "upload and publish": () => send("cy", "first", { system: "Newcomer", publish: true }),
    "verify a run": () =>
      moderateSubmission(OPERATOR, runs.rival, { decision: "verify", note: "Ran it again." }),
    "rename an account": async () => changeName(await as("ben"), { name: "Benjamin" }),
    "promote an account": () => account("cy", "promote"),
    "demote it": () => account("cy", "demote"),
    "end its session": async () => db().session.deleteMany({ where: { userId: await idOf("cy") } }),
    "sign in again": () => enter("cy"),
  },
];

test("after any write, each kept answer is what a fresh one would be", async () => {
  const stories = STORIES.map((story) => Object.entries(story));
  while (stories.length) {
    const at = Math.floor(random() * stories.length);
    const [name, write] = stories[at].shift();
    if (!stories[at].length) stories.splice(at, 1);
    await write();
    await finishJobs();
    await readAll(name);
  }
  expect(await readAll("nothing")).toEqual([]);
}, 300_000);
