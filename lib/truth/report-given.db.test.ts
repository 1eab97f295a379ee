import { expect, test } from "vitest";
import { lines } from "../formats/test-files";
import { readCells } from "../leaderboard/cells/read-cells";
import { db, newId } from "../store/client";
import { invoices, writeInvoices } from "../testing/fixtures";
import { useServices } from "../testing/services";
import { takeDecisions } from "../changes/requests";
import { answerTo, applied, questionsIn } from "../testing/changes";
import { reportCell } from "./report";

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
  const questions = await questionsIn(admin, slug, "open");
  expect(questions.map(({ path }) => path).sort()).toEqual(["lines[5]", "vendor"]);

  for (const question of questions) await answerTo(admin, slug, question, { choice: 0 });
  await applied(admin, takeDecisions(admin, slug));
  const { counts } = await readCells(owner, slug, {
    document,
    ids: [submission],
    offset: 0,
    limit: 1,
  });
  expect(counts).toEqual([{ correct: 14, wrong: 0, omitted: 0, hallucinated: 0 }]);
});
