// Bundles the command line, the scoring process, the embedded database's thread and the importable
// scorer into dist/.
import { chmodSync, cpSync, readFileSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { createRequire } from "node:module";

// A development dependency is bundled, so it needs no install, and `score` starts sooner.
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** @type {import("esbuild").BuildOptions} */
const options = {
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: Object.keys(dependencies),
  logLevel: "warning",
  // Bundled CommonJS loads Node's own modules with `require`.
  banner: {
    js: 'import { createRequire as loaderAt } from "node:module"; const require = loaderAt(import.meta.url);',
  },
};

/** Sharing code with every other command would split `score` into some 25 files, each a delay at its start. @type {import("esbuild").Plugin} */
const scoreApart = {
  name: "score apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/score$/ }, ({ importer }) =>
      importer.endsWith("main.ts") ? { path: "./score.js", external: true } : undefined,
    ),
};

/** RE2 is two fifths of the code that `score` would load, and few schemas have a pattern. @type {import("esbuild").Plugin} */
const re2WhenNeeded = {
  name: "RE2 when needed",
  setup({ onResolve, onLoad }) {
    const getters = ["RE2JS", "RE2JSException"].map(
      (name) => `get ${name}() { return require("./re2js.cjs").${name}; }`,
    );
    onResolve({ filter: /^re2js$/ }, ({ path }) => ({ path, namespace: "late" }));
    onResolve({ filter: /./, namespace: "late" }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /./, namespace: "late" }, () => ({
      contents: `module.exports = { ${getters.join(", ")} };`,
    }));
  },
};

rmSync("dist", { recursive: true, force: true });
cpSync(createRequire(import.meta.url).resolve("re2js"), "dist/re2js.cjs");
await build({
  ...options,
  plugins: [re2WhenNeeded],
  entryPoints: { score: "scripts/cli/score.ts", "score-thread": "lib/evaluate/threads/thread.ts" },
});
await build({
  ...options,
  plugins: [scoreApart],
  entryPoints: {
    cli: "scripts/cli/main.ts",
    tasks: "lib/server/task-process.ts",
    database: "lib/store/embedded/thread.ts",
  },
});
await build({ ...options, banner: {}, entryPoints: { scoring: "lib/scoring/public.ts" } });
chmodSync("dist/cli.js", 0o755);
