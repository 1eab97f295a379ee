import { expect, test } from "vitest";
import { enqueue } from "../jobs/queue";
import { db } from "../store/client";
import { invoicePredictions, invoices, writeInvoices } from "../testing/fixtures";
import { finishJobs, useServices } from "../testing/services";
import { deleteSubmission } from "./change";
import { offerParts, splitIntoParts } from "./parts";

const services = useServices();

test("parts run from the back, and hold every batch but the first", () => {
  const batchesOf = (count) => Array.from({ length: count }, (_, position) => [{ position }]);
  expect(splitIntoParts(batchesOf(3))).toEqual([]);
  expect(splitIntoParts(batchesOf(4))).toEqual([[3], [2], [1]]);
  const parts = splitIntoParts(batchesOf(161));
  expect(parts).toHaveLength(16);
  expect(parts.flat()).toEqual(Array.from({ length: 160 }, (_, at) => 160 - at));
});

test("a run that was scored in parts equals one that was scored whole", async () => {
  const ada = await services.user("ada");
  const documents = invoices(6);
  await services.importFolder(writeInvoices(services.scratch(), documents), { slug: "invoices" });
  const lines = invoicePredictions({ seed: "parts", accuracy: 0.7 }, documents);
  const submissionId = await services.submit(ada, "invoices", { system: "S" }, lines);
  const read = () =>
    db().scoring.findFirst({ include: { results: { orderBy: { position: "asc" } } } });
  const whole = await read();
  const { id } = whole;

  await db().result.deleteMany();
  await db().scoring.update({ where: { id }, data: { status: "scoring", figures: null } });
  await offerParts(id, ada.account.id, [[4, 5], [3]]);
  await finishJobs();
  expect(await read()).toMatchObject({ status: "scoring", results: whole.results.slice(3) });

  await db().$transaction((tx) => enqueue(tx, id, "score", { id }));
  await finishJobs();
  expect(await read()).toEqual(whole);
  expect(await db().job.findMany({ select: { id: true } })).toEqual([{ id }]);

  await deleteSubmission(ada, submissionId);
  expect(await db().job.count()).toBe(0);
});
