// Installs what is missing and builds what is stale. It uses only Node itself, since it runs before
// anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
const SOURCES = [
  "app",
  "components",
  "lib",
  "prisma",
  "scripts",
  "instrumentation.ts",
  "next.config.js",
  "package-lock.json",
];
const NOT_BUILT = /\.test\.ts$|^(store.generated|testing|bench)\b/;

// Prisma downloads a native engine unless this names a file. Generating the client does not use it.
const QUIET = {
  PRISMA_SCHEMA_ENGINE_BINARY: join(ROOT, "package.json"),
  CHECKPOINT_DISABLE: "1",
  NEXT_TELEMETRY_DISABLED: "1",
};

/** Runs a program in the package's folder, and exits if it fails. @param {string} command @param {string[]} args */
export function run(command, args, env = {}) {
  const { status } = spawnSync(command, args, {
    cwd: ROOT,
    stdio: "inherit",
    env: { ...process.env, ...QUIET, ...env },
    shell: command === "npm" && process.platform === "win32",
  });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} name */
export const packageFolder = (name) =>
  dirname(createRequire(join(ROOT, "package.json")).resolve(`${name}/package.json`));

/** @param {string[]} paths */
function digestOf(paths) {
  const hash = createHash("sha256");
  for (const path of paths.map((each) => join(ROOT, each)).filter(existsSync)) {
    const names = statSync(path).isFile()
      ? [""]
      : readdirSync(path, { recursive: true, encoding: "utf8" }).sort();
    for (const name of names.filter(
      (each) => !NOT_BUILT.test(each) && statSync(join(path, each)).isFile(),
    ))
      hash.update(name).update(readFileSync(join(path, name)));
  }
  return hash.digest("hex");
}

/** Does a step unless its stamp shows that it was done for the same inputs. @param {string[]} stamps @param {string[]} inputs @param {() => void} step */
function unlessDone(stamps, inputs, step) {
  const digest = digestOf(inputs);
  const files = stamps.map((stamp) => join(ROOT, stamp));
  if (files.every((file) => existsSync(file) && readFileSync(file, "utf8") === digest)) return;
  for (const file of files) rmSync(file, { force: true });
  step();
  for (const file of files) writeFileSync(file, digest);
}

/** npm has just installed the packages: for someone who works here, or to install this from git. */
export const isPreparingAnInstall =
  process.env.npm_lifecycle_event === "prepare" &&
  !["pack", "publish"].includes(process.env.npm_command ?? "");

export function install() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Node 20.19 or later is needed, but this is ${process.version}.`);
    process.exit(1);
  }
  unlessDone(["node_modules/.installed"], ["package-lock.json"], () => {
    console.error("Installing packages…");
    if (isPreparingAnInstall) return;
    // Prisma's script would download an engine that is not needed.
    const flags = ["--include=dev", "--ignore-scripts", "--no-dry-run", "--no-audit", "--no-fund"];
    run("npm", ["ci", ...flags, "--loglevel=error"]);
  });
}

/** Everything but the site's pages. */
export function buildCommands() {
  run(process.execPath, [
    join(packageFolder("prisma"), "build/index.js"),
    "generate",
    "--no-hints",
  ]);
  run(process.execPath, ["scripts/build-cli.mjs"]);
  const pdfjs = packageFolder("pdfjs-dist");
  for (const folder of ["standard_fonts", "cmaps", "wasm", "iccs"])
    cpSync(join(pdfjs, folder), join(ROOT, "public/pdfjs", folder), { recursive: true });
  cpSync(
    join(pdfjs, "legacy/build/pdf.worker.min.mjs"),
    join(ROOT, "public/pdfjs/pdf.worker.min.mjs"),
  );
}

/**
 * The importable scorer's types. Node's module resolution needs their imports to name files in
 * full.
 */
function buildTypes() {
  run(process.execPath, [
    join(packageFolder("typescript"), "bin/tsc"),
    "--project",
    "tsconfig.scoring.json",
  ]);
  const folder = join(ROOT, "dist/types");
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((each) =>
    each.endsWith(".d.ts"),
  )) {
    writeFileSync(
      join(folder, name),
      readFileSync(join(folder, name), "utf8").replace(/(from |import\()"(\.[^"]*)"/g, '$1"$2.js"'),
    );
  }
}

export function build() {
  // The bytecode that `score` starts from serves only the Node that made it.
  unlessDone([`dist/.built-by-${process.version}`, ".next/.built"], SOURCES, () => {
    console.error("Building…");
    buildCommands();
    buildTypes();
    // A Turbopack build holds symbolic links, which do not survive `npm pack`.
    run(process.execPath, [join(packageFolder("next"), "dist/bin/next"), "build", "--webpack"], {
      NODE_ENV: "production",
    });
  });
}
