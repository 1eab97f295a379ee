import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { can, findBenchmark, findSubmission } from "../../accounts/access";
import { changeUser } from "../../accounts/administer";
import { invite } from "../../accounts/members";
import { createTeam, MAX_TEAMS } from "../../accounts/teams/join";
import { inviteToTeam, listTeamMembers, setTeamRole } from "../../accounts/teams/members";
import { nameStamp, renameTeam, verifyTeam } from "../../accounts/teams/name";
import { createTeamToken, listTeamTokens, resumeTeamToken } from "../../accounts/teams/tokens";
import { acceptTicket } from "../../accounts/tickets";
import { accountOfToken } from "../../accounts/tokens";
import { OPERATOR } from "../../accounts/viewer";
import { figuresCsv } from "../../leaderboard/views/figures-csv";
import { ownSubmissions } from "../../leaderboard/runs/own-runs";
import { voicesOf } from "../../truth/voices";
import { db, newId } from "../../store/client";
import { invoicePredictions, invoices, writeInvoices } from "../../testing/fixtures";
import { boardOf, useServices } from "../../testing/services";
import { changeSubmission } from "../change";
import { deleteAccount } from "../delete-account";
import { downloadOwnFiles } from "../own-files";
import { submitChoices } from "./choices";
import { deleteTeam, leaveTeam, removeFromTeam } from "./leave";
import { giveBenchmark, moveSystem } from "./move";

const services = useServices({ EXTRACTBENCH_HIDDEN_QUOTA: "3", EXTRACTBENCH_RATE_FACTOR: "10" });
const as = services.viewerOf;
const DOCUMENTS = invoices(4);
const PAGE = { offset: 0, limit: 50 };
const GONE = { code: "not_found" };
let folder;

const newBoard = async (slug, options = {}) =>
  (await services.importFolder(folder, { slug, name: slug, ...options })).benchmarkId;

beforeAll(async () => {
  folder = writeInvoices(services.scratch(), DOCUMENTS);
  await newBoard("open");
});

const idOf = async (name) => (await as(name)).account.id;
const tokenIn = (link) => new URL(link).searchParams.get("token");
const byToken = async (token) => ({ account: await accountOfToken(token), address: "ci" });
const runOf = (id) => db().submission.findUnique({ where: { id }, include: { profile: true } });

/** The first person owns it. Returns its id. */
async function newTeam(name, owner, ...members) {
  for (const each of [owner, ...members]) await services.user(each);
  const id = await createTeam(await as(owner), { name });
  for (const each of members)
    await acceptTicket(await as(each), tokenIn(await inviteToTeam(await as(owner), id, {})));
  return id;
}

async function submit(who, slug, details, seed = newId()) {
  const viewer = typeof who === "string" ? await as(who) : who;
  const content = invoicePredictions({ seed, accuracy: 0.6 }, DOCUMENTS);
  return services.submit(viewer, slug, details, content);
}

async function ownBoard(slug, owner) {
  const benchmarkId = await newBoard(slug, { membersOnly: true });
  const ownerId = await idOf(owner);
  await db().benchmark.update({ where: { id: benchmarkId }, data: { ownerId } });
  await db().membership.create({ data: { benchmarkId, userId: ownerId, role: "maintainer" } });
}

test("members share the team's runs and no others, and a leaver loses even those that they sent", async () => {
  const team = await newTeam("Acme", "ann", "bob");
  const shared = await submit("bob", "open", { system: "Reader", team: "acme" });
  const own = await submit("bob", "open", { system: "Hobby" });
  await changeSubmission(await as("ann"), shared, { notes: "Seen" });
  expect(await runOf(shared)).toMatchObject({ notes: "Seen", organisation: "Acme" });
  await expect(findSubmission(await as("ann"), own)).rejects.toMatchObject(GONE);
  await expect(findSubmission(OPERATOR, shared)).rejects.toMatchObject(GONE);
  await expect(submit("bob", "open", { system: "A", team: "Other" })).rejects.toThrow(/"Acme"/);

  const open = await findBenchmark(OPERATOR, "open");
  expect((await submitChoices(await as("ann"), open)).chosen).toBe(team);
  expect((await submitChoices(await as("bob"), open)).chosen).toBe("");
  expect((await submitChoices(await as("bob"), open, shared)).chosen).toBe(team);

  const before = await as("bob");
  const spare = tokenIn(await inviteToTeam(await as("ann"), team, {}));
  await leaveTeam(before, team);
  const bob = await as("bob");
  await expect(findSubmission(bob, shared)).rejects.toMatchObject(GONE);
  await expect(downloadOwnFiles(bob, shared)).rejects.toMatchObject(GONE);
  await expect(acceptTicket(bob, spare)).rejects.toMatchObject(GONE);
  await expect(createTeamToken(before, team, { name: "Late" })).rejects.toMatchObject(GONE);
  expect((await ownSubmissions(bob, PAGE)).submissions).toMatchObject([{ id: own, team: null }]);
  await deleteAccount(bob, { email: "bob@example.com" });
  expect((await ownSubmissions(await as("ann"), PAGE)).submissions).toMatchObject([
    { id: shared, status: "scored", team: { name: "Acme" } },
  ]);
});

test("a team always has an owner, and an account only so many teams", async () => {
  const team = await newTeam("Owned", "cat", "dan");
  const cat = await as("cat");
  const dan = await as("dan");
  await expect(inviteToTeam(dan, team, {})).rejects.toThrow(/Only its owners/);
  await expect(leaveTeam(cat, team)).rejects.toThrow(/without an owner/);
  await expect(deleteAccount(cat, { email: "cat@example.com" })).rejects.toThrow(/without an/);
  await setTeamRole(cat, team, dan.account.id, { role: "owner" });
  const outcomes = await Promise.allSettled([leaveTeam(cat, team), leaveTeam(dan, team)]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  const stayed = outcomes[0].status === "rejected" ? cat : dan;
  expect(await listTeamMembers(stayed, team)).toMatchObject([{ role: "owner" }]);

  for (let made = 1; made < MAX_TEAMS; made++) await createTeam(stayed, { name: "Same" });
  await expect(createTeam(stayed, { name: "More" })).rejects.toThrow(/at most 5 teams/);
  const unclear = submit(stayed.account.name, "open", { system: "A", team: "Same" });
  await expect(unclear).rejects.toThrow(/give its id/);
});

test("a token acts for its team alone, and stops when someone leaves", async () => {
  await services.user("eve", true);
  const team = await newTeam("Tokens", "eve", "fay");
  await newTeam("Second", "eve");
  await ownBoard("eves", "eve");
  const others = [
    await submit("eve", "open", { system: "Own" }),
    await submit("eve", "open", { system: "Second's", team: "Second" }),
  ];
  const kept = await createTeamToken(await as("eve"), team, { name: "CI" });
  const fays = await createTeamToken(await as("fay"), team, { name: "Laptop" });
  const ci = await byToken(kept);
  const sent = await submit(ci, "open", { system: "Nightly" });
  expect((await ownSubmissions(ci, PAGE)).submissions).toMatchObject([{ id: sent }]);
  expect(can.administer(ci)).toBe(false);
  for (const id of others) await expect(findSubmission(ci, id)).rejects.toMatchObject(GONE);
  await expect(findBenchmark(ci, "eves")).rejects.toMatchObject(GONE);
  await expect(submit(ci, "open", { system: "A", team: "Second" })).rejects.toThrow(/cannot/);

  await changeUser(OPERATOR, { email: "fay@example.com", change: "suspend" });
  await expect(accountOfToken(fays)).rejects.toThrow(/not valid/);
  await changeUser(OPERATOR, { email: "fay@example.com", change: "reinstate" });
  await removeFromTeam(await as("eve"), team, await idOf("fay"));
  await expect(accountOfToken(fays)).rejects.toThrow(/not valid/);
  await expect(accountOfToken(kept)).rejects.toThrow(/paused/);
  const [paused] = await listTeamTokens(await as("eve"), team);
  await resumeTeamToken(await as("eve"), team, paused.id);
  expect((await findSubmission(await byToken(kept), sent)).id).toBe(sent);
});

test("teams multiply nobody's attempts at hidden answers, and tell who saw them", async () => {
  const benchmarkId = await newBoard("blind", { hidden: true });
  await services.user("gus");
  await submit("gus", "blind", { system: "Before", publish: true });
  const team = await newTeam("Blind", "gus", "hal", "ida");
  await db().answersSeen.create({ data: { benchmarkId, userId: await idOf("ida") } });
  await leaveTeam(await as("ida"), team);
  const ci = await byToken(await createTeamToken(await as("hal"), team, { name: "CI" }));
  await submit("hal", "blind", { system: "Team's", team, publish: true });
  await submit(ci, "blind", { system: "Team's" });

  const second = await newTeam("Another", "gus");
  for (const [who, chosen] of [
    ["hal", team],
    [ci, team],
    ["gus", ""],
    ["gus", second],
  ])
    await expect(submit(who, "blind", { system: "More", team: chosen })).rejects.toThrow(
      /You and your team have used/,
    );
  await removeFromTeam(await as("gus"), team, await idOf("hal"));
  const { shown } = await boardOf("blind");
  expect(
    Object.fromEntries(shown.map((each) => [each.system, [each.attempts, each.sawAnswers]])),
  ).toEqual({
    Before: [3, false],
    "Team's": [3, true],
  });
  await deleteTeam(await as("gus"), team, { confirm: "Blind" });
  await expect(submit("gus", "blind", { system: "More" })).rejects.toThrow(/have used/);
  expect((await boardOf("blind")).shown).toMatchObject([{ system: "Before", attempts: 3 }]);
});

test("teammates are no strangers to the copy hold, and have one say in agreement", async () => {
  const benchmarkId = await newBoard("copies");
  const team = await newTeam("Copies", "jon", "kim");
  const second = await newTeam("Kim's", "kim");
  await services.user("lee");
  const visibilityOf = async (who, system, chosen, seed = "same") =>
    (await runOf(await submit(who, "copies", { system, team: chosen, publish: true }, seed)))
      .visibility;
  expect(await visibilityOf("jon", "First", "")).toBe("public");
  expect(await visibilityOf("kim", "Second", team)).toBe("public");
  expect(await visibilityOf("lee", "Third", "")).toBe("held");
  await visibilityOf("kim", "Fourth", second, "other");
  await visibilityOf("lee", "Fifth", "", "own");
  expect((await voicesOf({ id: benchmarkId, ownerId: null })).map(({ name }) => name)).toEqual([
    "Fifth",
    "Fourth",
  ]);
  await expect(visibilityOf("jon", "Second", "")).rejects.toThrow(/your team "Copies"/);
});

test("a moved system keeps its address and place, and leaves private benchmarks' runs behind", async () => {
  const team = await newTeam("Movers", "max", "ned");
  await ownBoard("maxs", "max");
  const listed = await submit("max", "open", { system: "Mover", publish: true });
  const secret = await submit("max", "maxs", { system: "Mover" });
  const { profile } = await runOf(listed);
  await expect(moveSystem(await as("ned"), team, profile.id)).rejects.toMatchObject(GONE);
  await moveSystem(await as("max"), team, profile.id);
  expect(await runOf(listed)).toMatchObject({
    onBoard: true,
    profile: { slug: profile.slug, ownerId: team },
  });
  expect((await runOf(secret)).ownerId).toBe(await idOf("max"));

  // Nor does a team's run let its members in to a benchmark.
  const closed = await submit("max", "maxs", { system: "Mover", team });
  await expect(downloadOwnFiles(await as("ned"), closed)).rejects.toMatchObject(GONE);
  expect((await ownSubmissions(await as("ned"), PAGE)).submissions).toMatchObject([{ id: listed }]);
});

test("a team's benchmark and its runs outlive their first owner's account", async () => {
  const team = await newTeam("Keepers", "oli", "pam");
  await ownBoard("pams", "pam");
  const first = await submit("pam", "pams", { system: "Kept" });
  await giveBenchmark(await as("pam"), "pams", team);
  await findBenchmark(await as("oli"), "pams", "maintain");
  await findSubmission(await as("oli"), first, "edit");
  expect(can.remove(await as("pam"), await findBenchmark(OPERATOR, "pams"))).toBe(false);
  const second = await submit("pam", "pams", { system: "Kept", team: "" });
  const link = tokenIn(await invite(await as("pam"), "pams", { role: "member" }));

  await leaveTeam(await as("pam"), team);
  await expect(findBenchmark(await as("pam"), "pams")).rejects.toMatchObject(GONE);
  await expect(downloadOwnFiles(await as("pam"), second)).rejects.toMatchObject(GONE);
  await expect(acceptTicket(await as("pam"), link)).rejects.toMatchObject(GONE);
  await deleteAccount(await as("pam"), { email: "pam@example.com" });
  expect((await runOf(second)).systemId).toBe((await runOf(first)).systemId);

  await deleteTeam(await as("oli"), team, { confirm: "Keepers" });
  expect(await findBenchmark(await as("oli"), "pams", "maintain")).toMatchObject({
    ownerId: await idOf("oli"),
    teamId: null,
  });
});

test("only the verified team's own name is verified, until it is renamed", async () => {
  await newBoard("names");
  const team = await newTeam("Initech", "quin");
  const rival = await newTeam("INITECH", "rex");
  const verify = (id, name) => verifyTeam(OPERATOR, id, { verified: true }, nameStamp({ name }));
  const verified = async () =>
    (await boardOf("names")).shown
      .filter((each) => each.organisationVerified)
      .map(({ system }) => system)
      .sort();
  await submit("quin", "names", { system: "Early", team, publish: true });
  expect(await verified()).toEqual([]);
  await expect(verify(team, "An earlier name")).rejects.toMatchObject({ code: "conflict" });
  await verify(team, "Initech");
  await expect(verify(rival, "INITECH")).rejects.toThrow(/already verified/);
  await submit("quin", "names", { system: "Late", team, publish: true });
  await submit("quin", "names", { system: "Other", team, organisation: "Globex", publish: true });
  await submit("rex", "names", { system: "Typed", organisation: "Initech", publish: true });
  expect(await verified()).toEqual(["Early", "Late"]);
  const rows = parse(figuresCsv(await boardOf("names")), { bom: true, columns: true });
  expect(rows.filter((row) => row.organisationVerified === "true")).toHaveLength(2);

  await renameTeam(await as("quin"), team, { name: "Globex" });
  expect(await verified()).toEqual([]);
  const early = (await boardOf("names")).shown.find(({ system }) => system === "Early");
  expect(early.organisation).toBe("Globex");
});
