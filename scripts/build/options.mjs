import { readFileSync } from "node:fs";

// A development dependency is bundled, so it needs no install, and `score` starts sooner.
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

/** @type {import("esbuild").BuildOptions} */
export const options = {
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  // Mistral's SDK traces its calls if that library is there, and does without it otherwise.
  external: [...Object.keys(dependencies), "@opentelemetry/api"],
  logLevel: "warning",
  // Bundled CommonJS loads Node's own modules with `require`.
  banner: {
    js: 'import { createRequire as loaderAt } from "node:module"; const require = loaderAt(import.meta.url);',
  },
};
