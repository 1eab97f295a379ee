import js from "@eslint/js";
import { createNodeResolver, importX } from "eslint-plugin-import-x";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// From the top down. A folder imports only from those after it, so no two can form a cycle.
const FOLDERS = [
  ...[
    "server",
    "publication",
    "install",
    "changes",
    "truth",
    "citations",
    "advice",
    "leaderboard",
    "paid-runs",
    "submissions",
    "benchmarks",
    "accounts",
  ],
  ...["jobs", "workers", "store"],
  ...["evaluate", "gold", "judge", "extractors", "synthetic", "sources", "formats", "runtime"],
  ...["mistakes", "scoring", "stats", "json"],
];
const IN_LEADERBOARD = [
  "overview",
  "systems",
  "runs",
  "faults",
  "comparisons",
  "views",
  "cells",
  "rankings",
  "confidence",
  "scores",
];
const PURE = ["mistakes", "scoring", "stats", "json"];
const DOORS = ["app", "components", "scripts"];

const importsOf = (folders) => `^(@/(lib/)?|(\\.\\./)+(lib/)?)(${folders.join("|")})(/|$)`;
const above = (folders) => ({
  regex: importsOf(folders),
  message: "That folder is above this one.",
});
// A browser may load the table of figures without the rest of the scorer.
const SCORER_INSIDES = {
  regex: "/scoring/(?!figures$)",
  message: "Use the scorer through its index.",
};
const NODE = { regex: "^node:", message: "This folder is pure." };

const forbid = (files, patterns) => ({
  files: [files],
  ignores: ["**/*.test.ts"],
  rules: { "no-restricted-imports": ["error", { patterns: [SCORER_INSIDES, ...patterns] }] },
});

const layers = [
  forbid("{app,scripts}/**", []),
  forbid("components/**", [above(["app"])]),
  forbid("lib/*.ts", [
    {
      regex: `^\\./(${FOLDERS.slice(0, -1).join("|")})`,
      message: "Every folder may import this file.",
    },
  ]),
  ...FOLDERS.map((folder, at) =>
    forbid(`lib/${folder}/**`, [
      above([...DOORS, ...FOLDERS.slice(0, at)]),
      ...(PURE.includes(folder) ? [NODE] : []),
    ]),
  ),
  // Its own folders are in layers too.
  ...IN_LEADERBOARD.slice(1).map((folder, at) =>
    forbid(`lib/leaderboard/${folder}/**`, [
      above([
        ...DOORS,
        ...FOLDERS.slice(0, FOLDERS.indexOf("leaderboard")),
        ...IN_LEADERBOARD.slice(0, at + 1),
      ]),
    ]),
  ),
];

const EXTENSIONS = [".ts", ".tsx"];

const noFileCycles = {
  files: ["{app,components,lib,scripts}/**/*.{ts,tsx}"],
  ignores: ["**/*.test.ts"],
  plugins: { "import-x": importX },
  settings: {
    "import-x/extensions": EXTENSIONS,
    "import-x/parsers": { "@typescript-eslint/parser": EXTENSIONS },
    "import-x/ignore": ["node_modules", "generated"],
    "import-x/resolver-next": [
      createNodeResolver({ extensions: EXTENSIONS, alias: { "@": [import.meta.dirname] } }),
    ],
  },
  rules: {
    "import-x/no-cycle": ["error", { ignoreExternal: true }],
    "import-x/no-duplicates": ["error", { "prefer-inline": true }],
    "@typescript-eslint/no-import-type-side-effects": "error",
  },
};

const TWO_STEPS = {
  selector:
    "VariableDeclarator[id.type='ArrayPattern'][init.type='ArrayExpression']:not(:has(ArrayExpression > SpreadElement))",
  message: "Declare one thing a line.",
};

export default defineConfig(
  { ignores: ["dist", ".next", "lib/store/generated", "public", "next-env.d.ts", "test-results"] },
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: "error", "no-restricted-syntax": ["error", TWO_STEPS] },
  },
  { files: ["{app,components}/**"], ...reactHooks.configs.flat.recommended },
  layers,
  noFileCycles,
);
