import { join } from "node:path";
import { expect, it } from "vitest";
import { showSchema } from "../../benchmarks/tasks/schemas";
import { listPath } from "../../formats/disk/files";
import { folderWith } from "../../formats/test-files";
import { toChunks } from "../../store/packing";
import { fieldsInFile } from "./fields-in-file";
import { readOwnFiles } from "./read-files";

const ACCOUNT = "12345678901234567891";
const SCHEMA = `{"type":"object","properties":{"account":{"type":"integer","enum":[${ACCOUNT}]}}}`;

it("keeps a long integer in a schema that is opened for editing", () => {
  const stored = [...toChunks(Buffer.from(SCHEMA))];
  expect(showSchema({ stored, withRules: true }).text).toContain(ACCOUNT);
});

it("keeps a long integer in a schema that is taken from a file", async () => {
  const [file] = await listPath(folderWith({ "Account.json": SCHEMA }));
  expect((await fieldsInFile(file)).schema).toContain(ACCOUNT);
});

it("shows a long integer of the ground truth as it was written", async () => {
  const folder = folderWith({ "schema.json": SCHEMA, "gold/a.json": `{"account":${ACCOUNT}}` });
  const files = await listPath(folder);
  const input = { files, mayBePartial: false, spoolPath: join(folder, "spool"), keyPrefix: "" };
  const { understood } = await readOwnFiles(input, () => {});
  expect(understood.example.text).toContain(ACCOUNT);
});
