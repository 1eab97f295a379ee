import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { singleton } from "./singleton";

function findRoot(folder: string): string {
  if (existsSync(join(folder, "prisma", "schema.prisma"))) return folder;
  if (folder === dirname(folder)) throw new Error("The package's own files are missing.");
  return findRoot(dirname(folder));
}

/**
 * The package's folder. `serve` asks before it loads the site, whose bundles do not know where they
 * are installed.
 */
export function packagePath(...parts: string[]): string {
  return join(
    singleton("package root", () => findRoot(dirname(fileURLToPath(import.meta.url)))),
    ...parts,
  );
}
