import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// Imports point one way: from the doors, through the services, to the pure layers.
const DOORS = ["app", "components", "scripts"];
const SERVICES = ["accounts", "benchmarks", "db", "jobs", "leaderboard", "submissions"];
const TOOLS = ["extractors", "gold", "judge", "sandbox", "synthetic"];
const LAYERS = [
  { folders: ["scoring", "stats"], mayNotImport: [...DOORS, ...SERVICES, ...TOOLS, "formats"], pure: true },
  { folders: ["formats"], mayNotImport: [...DOORS, ...SERVICES, ...TOOLS] },
  { folders: TOOLS, mayNotImport: [...DOORS, ...SERVICES] },
  { folders: SERVICES, mayNotImport: DOORS },
];

const layerRules = LAYERS.map(({ folders, mayNotImport, pure }) => ({
  files: folders.map((folder) => `lib/${folder}/**`),
  ignores: ["**/*.test.ts"],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          {
            regex: `^(@/(lib/)?|(\\.\\./)+)(${mayNotImport.join("|")})(/|$)`,
            message: "That layer is above this one.",
          },
          ...(pure ? [{ regex: "^node:", message: "This layer is pure." }] : []),
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ["dist", ".next", "lib/db/generated", "public", "next-env.d.ts", "test-results"] },
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: "error" } },
  { files: ["{app,components}/**"], ...reactHooks.configs.flat.recommended },
  layerRules,
);
