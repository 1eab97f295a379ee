// Writes a board's reported figures as they come with the site, from its authors' table.
// Usage: npx tsx scripts/bundle-reported.ts SLUG TABLE.csv "OWNER/REPOSITORY at COMMIT"
import { readFileSync, writeFileSync } from "node:fs";
import { readReported } from "../lib/formats/reported/read";
import { packagePath } from "../lib/package-root";

const [slug, table, source] = process.argv.slice(2) as [string, string, string];
const withoutUnknowns = (_: string, value: unknown) => value ?? undefined;
const lines = readReported(readFileSync(table), table).map((result) =>
  JSON.stringify(result, withoutUnknowns),
);
writeFileSync(
  packagePath("lib", "benchmarks", "published", `${slug}.json`),
  `{"source": ${JSON.stringify(source)}, "results": [\n${lines.join(",\n")}\n]}\n`,
);
