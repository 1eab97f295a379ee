import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { expect, test } from "vitest";
import { folderWith } from "../formats/test-files";
import { writeWhole } from "./draft";

test("a killed writer's draft is removed, and a living one's and other files are kept", async () => {
  const folder = folderWith({ "monday.1.extractbench.partial": "half", "film.partial": "theirs" });
  await writeWhole(join(folder, "slow"), async (draft) => {
    await writeWhole(join(folder, "quick"), (other) => pipeline(["quick"], other));
    await pipeline(["slow"], draft);
  });
  expect(readdirSync(folder).sort()).toEqual(["film.partial", "quick", "slow"]);
  expect(readFileSync(join(folder, "slow"), "utf8")).toBe("slow");
});

test("a folder that is not there is named", async () => {
  const folder = join(folderWith({}), "missing");
  await expect(writeWhole(join(folder, "backup"), async () => {})).rejects.toThrow(
    `There is no folder at ${folder}.`,
  );
});

test("a failure leaves the earlier file and no draft", async () => {
  const folder = folderWith({ backup: "earlier" });
  const failing = writeWhole(join(folder, "backup"), () => Promise.reject(new Error("Lost")));
  await expect(failing).rejects.toThrow("Lost");
  expect(readdirSync(folder)).toEqual(["backup"]);
  expect(readFileSync(join(folder, "backup"), "utf8")).toBe("earlier");
});
