// Bundles the command line, the scoring process and the importable scorer into dist/.
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";

// `score` needs these at once, and starts sooner without looking for them in node_modules.
const BUNDLED = ["jsonc-parser", "fastest-levenshtein"];
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

const outdir = process.argv[2] ?? "dist";
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: {
    cli: "scripts/cli/main.ts",
    scoring: "lib/scoring/index.ts",
    sandbox: "lib/sandbox/process.ts",
    database: "lib/db/embedded/thread.ts",
  },
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  logLevel: "warning",
});
chmodSync(`${outdir}/cli.js`, 0o755);
