// Puts its authors' newer table in a board's file, and leaves the rest of the file as it is.
// Usage: npx tsx scripts/bundle-reported.ts SLUG TABLE.csv "OWNER/REPOSITORY at COMMIT"
import { readFileSync, writeFileSync } from "node:fs";
import { day } from "../lib/display";
import { readReported } from "../lib/formats/reported/read";
import { packagePath } from "../lib/runtime/package-root";

const [slug, table, source] = process.argv.slice(2) as [string, string, string];
const path = packagePath("boards", `${slug}.json`);
const withoutUnknowns = (_: string, value: unknown) => value ?? undefined;
const rows = readReported(readFileSync(table), table).map(
  (result) => `      ${JSON.stringify(result, withoutUnknowns)}`,
);
const text = readFileSync(path, "utf8")
  .replace(/^ {4}"source": .*/m, () => `    "source": ${JSON.stringify(source)},`)
  .replace(/^ {4}"checked": .*/m, `    "checked": "${day(new Date())}",`)
  .replace(/^ {4}"results": \[.*?^ {4}\]/ms, () => `    "results": [\n${rows.join(",\n")}\n    ]`);
writeFileSync(path, text);
