// Builds `score` to start quickly. What every run needs is one script, stored with its bytecode.
// What few runs need, such as the judge, is a module apart with its own copy of whatever it imports.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { build } from "esbuild";
import { options } from "./options.mjs";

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

/**
 * jsonc-parser's formatter, which nothing here calls, builds thousands of strings as it loads.
 * @type {import("esbuild").Plugin}
 */
const withoutFormatter = {
  name: "without the formatter",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\.\/string-intern(\.js)?$/ }, ({ resolveDir }) => ({
      path: join(resolveDir, "string-intern.js"),
      sideEffects: false,
    })),
};

const libraries = [
  withoutFormatter,
  whenNeeded("re2js", ["RE2JS", "RE2JSException"], "./re2js.cjs"),
  whenNeeded("@pydantic/genai-prices", ["calcPrice"], "./prices.cjs"),
  whenNeeded("csv-parse/sync", ["parse"]),
];

/**
 * A script that is compiled by hand has no `import()`, so each goes through its loader's. A module
 * that exports `then` resolves to whatever that gives.
 * @param {Record<string, string>} apart Gains the modules to build, by their names in dist.
 * @returns {import("esbuild").Plugin}
 */
const importsApart = (apart) => ({
  name: "imports apart",
  setup({ onResolve, onLoad, resolve }) {
    onResolve({ filter: /./ }, async ({ kind, path, resolveDir }) => {
      if (kind !== "dynamic-import") return undefined;
      const found = await resolve(path, { kind: "import-statement", resolveDir });
      if (found.errors.length) return { errors: found.errors };
      if (found.external) return { path, namespace: "apart" };
      const name = `score-${relative(".", found.path).replace(/\W+/g, "-")}`;
      apart[name] = found.path;
      return { path: `./${name}.js`, namespace: "apart" };
    });
    onLoad({ filter: /./, namespace: "apart" }, ({ path }) => ({
      contents: `export const then = (...ends) => loader.import("${path}").then(...ends);`,
    }));
  },
});

export async function buildScore() {
  const { resolve } = createRequire(import.meta.url);
  cpSync(resolve("re2js"), "dist/re2js.cjs");
  cpSync(resolve("@pydantic/genai-prices"), "dist/prices.cjs");
  /** @type {Record<string, string>} */
  const apart = {};
  const small = { minifyWhitespace: true, lineLimit: 200 };
  await build({
    ...options,
    ...small,
    format: "cjs",
    splitting: false,
    plugins: [importsApart(apart), ...libraries],
    define: { "import.meta.url": "loader.url" },
    banner: { js: '(function (module, require, loader) { "use strict";' },
    footer: { js: "})" },
    entryPoints: { "score-script": "scripts/cli/score.ts" },
  });
  await build({ ...options, ...small, plugins: libraries, entryPoints: apart });
  await build({
    ...options,
    banner: {},
    splitting: false,
    entryPoints: {
      score: "scripts/cli/load-score.ts",
      "score-thread": "scripts/cli/score-thread.ts",
    },
  });
  execFileSync(process.execPath, ["scripts/build/warm-up.mjs"], {
    stdio: ["ignore", "ignore", "inherit"],
  });
}
