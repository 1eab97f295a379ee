import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { OPERATOR } from "../../accounts/viewer";
import { PUBLIC_BOARDS, publicBoard } from "../../benchmarks/published/boards";
import { discardChange } from "../../changes/propose";
import { readChange } from "../../changes/read";
import { day } from "../../display";
import { bytesOf } from "../../formats/test-files";
import { readLog } from "../../publication/log/read-log";
import { db } from "../../store/client";
import { applied } from "../../testing/changes";
import { startHosts } from "../../testing/hosts";
import { boardOf, finishJobs, useServices } from "../../testing/services";
import { startInstall } from "../install-job";
import { planInstall } from "../plan";
import { seedBoards } from "../seed";
import { checkNow, queueDueChecks, setDailyCheck } from "./schedule";
import { readChecks } from "./state";

const services = useServices();
const TABLES = "run-llama/ExtractBench";
const REAL = "../shared/data/reported/66dc643";
let root, hosts, admin;

function publish(name, content) {
  mkdirSync(dirname(join(root, name)), { recursive: true });
  writeFileSync(join(root, name), bytesOf(content));
}
const publishTable = (score) =>
  publish(`${TABLES}/leaderboard.csv`, `Provider,Pipeline,Overall\nAcme,acme,${score}\n`);

async function stateOf(slug) {
  await finishJobs();
  return (await readChecks(admin)).boards.find((board) => board.slug === slug);
}
async function nextDay(slug) {
  await db().job.updateMany({ data: { createdAt: new Date(Date.now() - 25 * 3_600_000) } });
  await queueDueChecks();
  return stateOf(slug);
}

beforeAll(async () => {
  root = services.scratch();
  publishTable(90);
  hosts = await startHosts(root);
  Object.assign(process.env, hosts.env);
  await seedBoards();
  admin = await services.user("admin", true);
  return hosts.close;
});

test("it is off on a new site, whose log has the bundled tables", async () => {
  expect((await nextDay("llamaindex")).checkedAt).toBeUndefined();
  expect(hosts.sent).toEqual([]);
  const { events } = await readLog();
  const dates = events.map(({ benchmark, at, month }) => [benchmark.slug, month ?? day(at)]);
  expect(dates.sort()).toEqual(
    PUBLIC_BOARDS.map(({ slug, reported }) => [
      slug,
      reported.published ?? reported.checked,
    ]).sort(),
  );
});

test("a changed table is proposed once, and applied only by an admin", async () => {
  const leader = async () => (await boardOf("llamaindex")).ranked[0].system;
  const bundled = await leader();
  await setDailyCheck(admin, { on: true });
  const [first] = (await stateOf("llamaindex")).proposals;
  expect((await readChange(admin, first.id)).preview.table).toEqual([
    { system: "Acme", score: 0.9 },
  ]);
  expect((await stateOf("llamaindex-pro")).error).toMatch(/leaderboard-pro.csv/);

  await queueDueChecks();
  await finishJobs();
  expect(hosts.sent).toHaveLength(1);
  expect((await nextDay("llamaindex")).proposals).toEqual([first]);
  await discardChange(admin, first.id);
  expect((await nextDay("llamaindex")).proposals).toMatchObject([{ status: "discarded" }]);
  await checkNow(admin);
  expect((await stateOf("llamaindex")).proposals).toMatchObject([{ status: "planned" }]);
  publishTable(91);
  const [last] = (await nextDay("llamaindex")).proposals;
  expect(await db().change.count()).toBe(1);
  expect(await leader()).toBe(bundled);

  expect((await applied(admin, last.id)).table[0].score).toBe(0.91);
  expect(await leader()).toBe("Acme");
  const [event] = await db().auditEvent.findMany({ orderBy: { createdAt: "desc" } });
  expect(event.actor).toBe("admin@example.com");
  expect((await nextDay("llamaindex")).proposals).toEqual([]);
  expect((await readLog({ board: "llamaindex" })).total).toBe(2);
});

test.skipIf(!existsSync(REAL))("the real table that is bundled raises no proposal", async () => {
  publish(`${TABLES}/leaderboard-pro.csv`, readFileSync(`${REAL}/leaderboard-pro.csv`, "utf8"));
  expect(await nextDay("llamaindex-pro")).toMatchObject({ error: "", proposals: [] });
});

test("results that are newer than a bundled table are reported", async () => {
  const bundled = publicBoard("docubench").reported.source.replace(" at ", "@");
  for (const folder of [bundled, "DocuPipe/DocuBench"]) publish(`${folder}/results/a/x.json`, {});
  publish("DocuPipe/DocuBench/README.md", "Newer words");
  expect(await nextDay("docubench")).toMatchObject({ error: "", newerResults: undefined });
  publish("DocuPipe/DocuBench/results/b/x.json", {});
  expect((await nextDay("docubench")).newerResults).toBe("DocuPipe/DocuBench at abc1234");
});

test("an installed data set that changes is proposed with what it would change", async () => {
  const folder = "ContextualAI/extract-bench/dataset/sport/swimming";
  const schema = { type: "object", properties: { laps: { type: "number" } } };
  publish(`${folder}/swimming-schema.json`, schema);
  publish(`${folder}/pdf+gold/one.gold.json`, { laps: 2 });
  publish(`${folder}/pdf+gold/one.pdf`, "%PDF-1.4");
  await startInstall(OPERATOR, await planInstall(OPERATOR, "contextual"));
  await finishJobs();
  expect(await nextDay("contextual")).toMatchObject({ error: "", proposals: [] });

  publish(`${folder}/pdf+gold/one.gold.json`, { laps: 3 });
  const [{ id }] = (await nextDay("contextual")).proposals;
  expect(await db().version.count()).toBe(1);
  expect((await applied(admin, id)).changes).toMatchObject([{ before: 2, after: 3 }]);
  for (let days = 0; days < 2; days++) expect((await nextDay("contextual")).proposals).toEqual([]);

  rmSync(join(root, "ContextualAI"), { recursive: true });
  expect((await nextDay("contextual")).error).toMatch(/ContextualAI\/extract-bench/);
  await setDailyCheck(admin, { on: false });
  const { length } = hosts.sent;
  await nextDay("llamaindex");
  expect(hosts.sent).toHaveLength(length);
});
