import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "../random";

/**
 * A code that takes about a minute to check, in little memory: each of its millions of characters
 * keeps hundreds of the pattern's states alive.
 */
export function slowCode(): string {
  const random = seededRandom("slow");
  return Array.from({ length: 4096 }, () => (random() < 0.5 ? "a" : "b"))
    .join("")
    .repeat(1500);
}

const NAMES = ["first", "second", "third"];
const SLOW_PATTERN = "^a+$|a[ab]{999}[ab]{999}[^ab]";
const schemaOf = (pattern: string) => ({
  type: "object",
  properties: {
    note: { type: "string", evaluation_config: "string_semantic" },
    code: {
      type: "string",
      pattern,
      evaluation_config: "string_exact",
    },
    rows: { type: "array", items: { type: "object", properties: { n: { type: "number" } } } },
  },
});
const goldOf = (name: string) => ({ note: `GOLDEN ${name} remark`, code: "aaa", rows: [{ n: 1 }] });

/**
 * Three documents under the declared rulebook, each with a note that a judge can decide. Returns
 * the folder.
 */
export function writeNotes(folder: string, judge?: string, pattern = SLOW_PATTERN): string {
  mkdirSync(join(folder, "notes"), { recursive: true });
  writeFileSync(join(folder, "benchmark.json"), JSON.stringify({ judge }));
  for (const name of NAMES)
    writeFileSync(
      join(folder, "notes", `${name}.test.json`),
      JSON.stringify({ data_schema: schemaOf(pattern), expected_output: goldOf(name) }),
    );
  return folder;
}

/** JSON Lines that equal the gold but for the changes given by document. */
export function notePredictions(changes: Record<string, object>): string {
  return NAMES.map((id) => JSON.stringify({ id, output: { ...goldOf(id), ...changes[id] } })).join(
    "\n",
  );
}
