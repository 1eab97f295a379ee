// Bundles the command line, the scoring process, the embedded database's thread and the importable
// scorer into dist/.
import { chmodSync, rmSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build } from "esbuild";
import { options } from "./build/options.mjs";
import { buildScore } from "./build/score.mjs";

/** @type {Record<string, string>} */
const commands = {};

/**
 * Sharing code with the commands would split cli.js into several files, each a delay at every start.
 * @type {import("esbuild").Plugin}
 */
const commandsApart = {
  name: "commands apart",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\// }, ({ kind, path }) => {
      if (kind !== "dynamic-import") return undefined;
      if (path === "./score") return { path: resolve("scripts/cli/load-score.ts") };
      const name = `command-${basename(path)}`;
      commands[name] = resolve("scripts/cli", path);
      return { path: `./${name}.js`, external: true };
    }),
};

rmSync("dist", { recursive: true, force: true });
await buildScore();
await build({
  ...options,
  banner: {},
  splitting: false,
  plugins: [commandsApart],
  entryPoints: { cli: "scripts/cli/main.ts" },
});
await build({
  ...options,
  entryPoints: {
    ...commands,
    tasks: "lib/server/task-process.ts",
    database: "lib/store/embedded/thread.ts",
  },
});
await build({ ...options, banner: {}, entryPoints: { scoring: "lib/scoring/public.ts" } });
chmodSync("dist/cli.js", 0o755);
