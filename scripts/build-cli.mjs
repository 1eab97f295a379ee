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

/**
 * Loads a library when one of its exports is first used, since few runs of `score` need it.
 * @param {string} name @param {string[]} exports @param {string} path
 * @returns {import("esbuild").Plugin}
 */
const whenNeeded = (name, exports, path = name) => ({
  name,
  setup({ onResolve, onLoad }) {
    const getters = exports.map((each) => `get ${each}() { return require("${path}").${each}; }`);
    onResolve({ filter: /./, namespace: name }, () => ({ path, external: true }));
    onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: name, namespace: name }));
    onLoad({ filter: /./, namespace: name }, () => ({
      contents: `module.exports = { ${getters.join(", ")} };`,
    }));
  },
});

rmSync("dist", { recursive: true, force: true });
cpSync(createRequire(import.meta.url).resolve("re2js"), "dist/re2js.cjs");
await build({
  ...options,
  plugins: [
    whenNeeded("re2js", ["RE2JS", "RE2JSException"], "./re2js.cjs"),
    whenNeeded("csv-parse/sync", ["parse"]),
  ],
  minifyWhitespace: true,
  lineLimit: 200,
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
