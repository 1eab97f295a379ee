import { expect, test } from "vitest";
import { lines } from "../formats/test-files";
import { readCells } from "../leaderboard/cells/read-cells";
import { db, newId } from "../store/client";
import { invoices, writeInvoices } from "../testing/fixtures";
import { finishJobs, useServices } from "../testing/services";
import { decide } from "./decide";
import { reportCell } from "./flags";
import { reviewQueue } from "./queue";
import { previewVersion, reviseGold } from "./revise";

const { user, importFolder, scratch, submit } = useServices();

test("hallucinated cells that are reported and accepted become correct", async () => {
  const admin = await user("ann", true);
  const owner = await user("bob");
  const [truth] = invoices(1);
  const document = truth.id;
  const slug = newId();
  const gold = { ...truth.gold, vendor: undefined, lines: truth.gold.lines.slice(1) };
  await importFolder(writeInvoices(scratch(), [{ ...truth, gold }]), { slug, screened: false });
  await submit(owner, slug, { system: "Reader" }, lines({ id: document, output: truth.gold }));
  const { id: submission } = await db().submission.findFirstOrThrow({
    where: { system: "Reader" },
  });
  const report = (viewer, path) =>
    reportCell(viewer, slug, { document, submission, path, note: "It is printed" });

  await expect(report(admin, "vendor")).rejects.toMatchObject({ code: "not_found" });
  await expect(report(owner, "total")).rejects.toMatchObject({ code: "not_found" });
  await report(owner, "vendor");
  await report(owner, "lines[0].amount");
  const { items } = await reviewQueue(admin, slug, "all");
  expect(items.map(({ kind }) => kind).sort()).toEqual(["gold lacks it", "missing record"]);

  for (const { id } of items)
    await decide(admin, slug, { flag: id, choice: "candidate", candidate: 0 });
  await reviseGold(admin, slug, (await previewVersion(admin, slug)).digest);
  await finishJobs();
  const { counts } = await readCells(owner, slug, {
    document,
    ids: [submission],
    offset: 0,
    limit: 1,
  });
  expect(counts).toEqual([{ correct: 14, wrong: 0, omitted: 0, hallucinated: 0 }]);
});
