import { beforeAll, expect, test } from "vitest";
import { hashPassword } from "../../accounts/secrets";
import { createUser } from "../../accounts/users";
import { lines } from "../../formats/test-files";
import { changeSubmission } from "../../submissions/change";
import { deleteAccount } from "../../submissions/delete-account";
import { moderateSubmission } from "../../submissions/moderate";
import { pinRun } from "../../submissions/pin";
import { invoices, writeInvoices } from "../../testing/fixtures";
import { ANONYMOUS, useServices } from "../../testing/services";
import { costOrigin } from "../rankings/entries";
import { readSystem } from "../systems/read-system";
import { detailsForNextRun, historyOf, readSubmission } from "./submission";
import { baselinesOf, readVerdict } from "./verdict";

const { user, viewerOf, importFolder, scratch, submit } = useServices();

let ann;
beforeAll(async () => {
  ann = await user("ann");
  await importFolder(writeInvoices(scratch()), { slug: "runs", screened: false });
});

const run = (details, change = {}) =>
  submit(
    ann,
    "runs",
    details,
    lines(
      ...invoices().map(({ id, gold }) => ({
        id,
        output: { ...gold, ...change },
        cost_usd: 1,
        pages: 2,
      })),
    ),
  );
const viewOf = (id) => readSubmission(ann, id, { tag: [] });

async function verdict(id) {
  const view = await viewOf(id);
  const inView = { ...view, history: await historyOf(ann, view.submission, view.standings) };
  const found = await readVerdict(inView, baselinesOf(inView));
  return found && [found.baseline.role, found.baseline.name, found.gate.regressed];
}

test("a run that is still broken does not pass, and a pinned baseline decides", async () => {
  const good = await run({ system: "Gate", label: "good" });
  const broken = await run({ system: "Gate", label: "broken" }, { total: null });
  const still = await run({ system: "Gate", label: "still" }, { total: null });
  expect(await verdict(good)).toBeUndefined();
  expect(await verdict(broken)).toEqual(["the run before", "good", true]);
  expect(await verdict(still)).toEqual(["the best earlier run", "good", true]);
  await pinRun(ann, good, { pinned: true });
  expect(await verdict(still)).toEqual(["the pinned baseline", "good", true]);
  await pinRun(ann, broken, { pinned: true });
  expect(await verdict(still)).toEqual(["the pinned baseline", "broken", false]);
});

test("what is cleared from a run leaves its system's page, but a private run changes nothing there", async () => {
  const claims = { organisation: "Acme", link: "https://example.com/" };
  const id = await run({ system: "Claims", publish: true, ...claims });
  const other = await run({ system: "Claims", label: "private" });
  const { slug } = (await viewOf(id)).submission.profile;
  const profile = async () => (await readSystem(ANONYMOUS, slug)).system;
  await changeSubmission(ann, other, { organisation: "Secret", link: "" });
  expect(await profile()).toMatchObject(claims);
  await changeSubmission(ann, id, { organisation: "", link: "" });
  expect(await profile()).toMatchObject({ organisation: "", link: "" });
});

test("a cost that was worked out is not called stated, and the next run keeps the group", async () => {
  const id = await run({ system: "Costs", repeatGroup: "v1" });
  const origin = async () => {
    const { standings, slice, run } = await viewOf(id);
    return costOrigin(standings.ranking(slice).entryOf(run), run);
  };
  expect(await origin()).toMatch(/^The mean cost of a page, worked out/);
  await changeSubmission(ann, id, { pagePrice: 0.01 });
  expect(await origin()).toBe("Its owner states this price.");
  expect(await detailsForNextRun(ann, id)).toMatchObject({ system: "Costs", repeatGroup: "v1" });
});

test("the owner of a hidden run is given the reason", async () => {
  const id = await run({ system: "Hidden", publish: true });
  await moderateSubmission(await user("admin", true), id, {
    decision: "hide",
    reason: "It is the ground truth.",
  });
  expect((await viewOf(id)).submission.publishNote).toBe("It is the ground truth.");
});

test("deleting an account takes its password", async () => {
  const email = "dan@example.com";
  await createUser({
    email,
    name: "dan",
    passwordHash: await hashPassword("a long enough password"),
  });
  const dan = await viewerOf("dan");
  await expect(deleteAccount(dan, { email })).rejects.toThrow("password is wrong");
  await deleteAccount(dan, { email, current: "a long enough password" });
  expect((await viewerOf("dan")).account).toBeNull();
});
