import { text } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { adminOverview } from "../accounts/administer";
import { createTeam } from "../accounts/teams/join";
import { createTeamToken } from "../accounts/teams/tokens";
import { accountOfToken } from "../accounts/tokens";
import { publicSchemaOf, shownSchemaOf } from "../benchmarks/document-schema";
import { download } from "../benchmarks/downloads";
import { documentsOf, versionInReview } from "../benchmarks/versions";
import { listPath } from "../formats/disk/files";
import { lines } from "../formats/test-files";
import { db } from "../store/client";
import { changeSubmission } from "../submissions/change";
import { deleteAccount } from "../submissions/delete-account";
import { finishJobs, useServices } from "../testing/services";
import { writeFiles } from "../testing/write-files";
import { admitFiles } from "./admit";
import { compareSystems, createBenchmark } from "./requests";
import { findBenchmark } from "../accounts/access";
import { removeOutputs } from "../submissions/outputs";
import { truthStateOf } from "../truth/state";

const services = useServices();

const name = { type: "string", description: "x".repeat(600_000) };
const SCHEMA = { properties: { name: { "x-critical": true, ...name }, rows: { type: "array" } } };
const FILES = { "schema.json": SCHEMA, "a.html": "One", "gold/a.json": { name: "Di" } };
const filesOf = (files) => listPath(writeFiles(services.scratch(), files));
const AT_ONCE = { automatic: true };
let ann, slug;

beforeAll(async () => {
  const maker = await services.user("ann");
  ({ slug } = await createBenchmark(maker, { name: "Mine" }, await filesOf(FILES), AT_ONCE));
  await finishJobs();
  ann = await services.viewerOf("ann");
});

test("a team's token cannot make a benchmark, which nobody could then open", async () => {
  const team = await createTeam(ann, { name: "Acme" });
  const token = await createTeamToken(await services.viewerOf("ann"), team, { name: "CI" });
  const ci = { account: await accountOfToken(token), address: "ci" };
  await expect(admitFiles(ci, undefined)).rejects.toThrow(/team's token/);
});

test("an admin's lists leave it out", async () => {
  expect((await adminOverview(await services.user("admin", true))).boards).toEqual([]);
});

test("its schema is given whole to an extractor, and cut short on a page", async () => {
  const [document] = await documentsOf(await versionInReview(await findBenchmark(ann, slug)));
  expect(JSON.parse(await publicSchemaOf(document)).properties.name).toEqual(name);
  const shown = await shownSchemaOf(document, true);
  expect([shown.isCut, shown.text.length]).toEqual([true, 500_000]);
  expect(shown.text).toContain("x-critical");
  expect((await shownSchemaOf(document, false)).text).not.toContain("x-critical");
  const template = JSON.parse(await text(await download(ann, slug, "template.jsonl")));
  expect(template).toMatchObject({ id: "a", output: { name: null, rows: [] } });
});

test("its repeats can be removed", async () => {
  const submit = (answer) => {
    const details = { system: "Reader", repeatGroup: "one", publish: true };
    return services.submit(ann, slug, details, lines({ id: "a", output: { name: answer } }));
  };
  await submit("Di");
  await submit("Do");
  await finishJobs();

  const runs = await db().submission.findMany();
  expect(runs).toHaveLength(2);
  await removeOutputs(ann, slug, runs[1].id);
  expect(await db().submission.count()).toBe(0);
});

test("a deleted account's system no longer has a say in the draft", async () => {
  const files = await filesOf({ "schema.json": { properties: { name: {} } }, "a.html": "One" });
  const { slug: draft } = await createBenchmark(ann, { name: "Draft" }, files, AT_ONCE);
  await finishJobs();
  const owner = await services.viewerOf("ann");
  const { id: benchmarkId } = await findBenchmark(owner, draft);
  const userId = (await services.user("bob")).account.id;
  await db().membership.create({ data: { benchmarkId, userId, role: "member" } });
  const bob = await services.viewerOf("bob");
  const answer = (name) => lines({ id: "a", output: { name } });
  await services.submit(owner, draft, { system: "One" }, answer("Di"));
  await services.submit(owner, draft, { system: "Two" }, answer("Di"));
  await services.submit(bob, draft, { system: "Three" }, answer("Zed"));
  await compareSystems(owner, draft, { drafts: true });
  async function openQuestions() {
    await finishJobs();
    return (await truthStateOf(await findBenchmark(owner, draft))).outlook?.open ?? 0;
  }
  expect(await openQuestions()).toBe(1);
  await deleteAccount(bob, { email: bob.account.email });
  expect(await openQuestions()).toBe(0);
});

test("its owner can price a member's run, but not move it to another of their systems", async () => {
  const { id: benchmarkId } = await findBenchmark(ann, slug);
  const userId = (await services.user("cy")).account.id;
  await db().membership.create({ data: { benchmarkId, userId, role: "member" } });
  const cy = await services.viewerOf("cy");
  const answer = lines({ id: "a", output: { name: "Do" } });
  await services.submit(cy, slug, { system: "Shown", publish: true }, answer);
  await finishJobs();
  const { id } = await db().submission.findFirstOrThrow({ where: { system: "Shown" } });

  await expect(changeSubmission(ann, id, { system: "Secret" })).rejects.toThrow(/run's owner/);
  await changeSubmission(ann, id, { system: "Shown", totalCost: 2 });
  await changeSubmission(cy, id, { system: "Renamed" });
  const run = await db().submission.findUniqueOrThrow({ where: { id } });
  expect(run).toMatchObject({ system: "Renamed", totalCost: 2 });
});
