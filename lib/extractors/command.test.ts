import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { commandExtractor } from "./command";
import { stubSettings } from "./testing/fixtures";

const task = { file: Buffer.from("%PDF"), extension: "pdf", schema: { type: "object" } };
const node = (script: string) => `"${process.execPath}" -e '${script}' first`;

test("passes copies of the PDF and the schema last, whatever the name, and withholds the site's token", async () => {
  stubSettings({ EXTRACTBENCH_TOKEN: "eb_site_token" });
  const fileName = `a b $(echo c) "d"; 'e'.pdf`;
  const script = `const fs = require("fs"), [first, pdf, schema] = process.argv.slice(1);
    console.log(JSON.stringify({ first, pdf, texts: [pdf, schema].map((path) => fs.readFileSync(path, "utf8")),
      beside: fs.readdirSync(require("path").dirname(pdf)), token: process.env.EXTRACTBENCH_TOKEN ?? null }))`;
  const { output, cost_usd } = await commandExtractor(node(script), 60).extract({
    ...task,
    fileName,
  });
  expect(output).toMatchObject({
    first: "first",
    texts: ["%PDF", '{"type":"object"}'],
    beside: [fileName, "schema.json"],
    token: null,
  });
  expect(existsSync(output.pdf)).toBe(false);
  expect(cost_usd).toBeUndefined();
});

test("records a failure with its status and last words, less any key", async () => {
  stubSettings({ VENDOR_API_KEY: "vendor-secret-123" });
  const { error } = await commandExtractor('echo "bad $VENDOR_API_KEY" >&2; exit 3;', 60).extract(
    task,
  );
  expect(error).toBe("command failed: it ended with status 3. bad [VENDOR_API_KEY]");
});

test("writes no key that a program prints as its answer", async () => {
  stubSettings({ VENDOR_API_KEY: "vendor-secret-123" });
  const { output } = await commandExtractor('echo "bad $VENDOR_API_KEY"; true', 60).extract(task);
  expect(output).toBe("bad [VENDOR_API_KEY]\n");
});

test("takes the answer of a program that leaves a helper running", async () => {
  const { output } = await commandExtractor(
    `sleep 600 & echo '{"helper":' $! '}'; true`,
    60,
  ).extract(task);
  expect(process.kill(output.helper)).toBe(true);
});

test("needs no sh on the PATH, and gives a file of any kind its extension", async () => {
  stubSettings({ PATH: "/nowhere" });
  const script = "console.log(JSON.stringify(process.argv.slice(2)))";
  const { output } = await commandExtractor(node(script), 60).extract({
    ...task,
    extension: "xlsx",
  });
  expect(output[0]).toMatch(/document\.xlsx$/);
});

test("two programs are two systems", () => {
  expect(commandExtractor("./a", 1).name).not.toBe(commandExtractor("./b", 1).name);
});

test.each([
  ["true", 60, /^empty answer/],
  ["sleep 600 & sleep 600; true", 0.2, /^timeout/],
  ["yes", 60, /^too large/],
])("records the failure of %j", async (command, timeout, cause) => {
  stubSettings({ EXTRACTBENCH_MAX_DOCUMENT_MB: "1" });
  expect((await commandExtractor(command, timeout).extract(task)).error).toMatch(cause);
});

test("a program that does not exist stops the run", async () => {
  await expect(commandExtractor("./no-such-program", 60).extract(task)).rejects.toMatchObject({
    name: "UserError",
  });
});

test("names a file that holds the instructions", async () => {
  const program = commandExtractor('cat "$EXTRACTBENCH_INSTRUCTIONS"; true', 60);
  expect((await program.extract({ ...task, instructions: '{"a": 1}' })).output).toEqual({ a: 1 });
});
