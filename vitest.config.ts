import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const SOURCES = "{app,components,lib,scripts}/**";

export default defineConfig({
  resolve: { alias: { "@": fileURLToPath(new URL(".", import.meta.url)) } },
  test: {
    env: { EXTRACTBENCH_LOG: "warn" },
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          // An `exclude` here would overrule the command line's.
          include: [`${SOURCES}/*.test.ts`, "!**/*.db.test.ts"],
          // Loading the modules anew for each file would take longer than the tests.
          isolate: false,
        },
      },
      { extends: true, test: { name: "database", include: [`${SOURCES}/*.db.test.ts`] } },
    ],
  },
});
