// What the npm scripts run: each sets the checkout up first, so a fresh clone needs nothing but
// Node.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { build, buildCommands, install, isPreparingAnInstall, ROOT } from "./set-up.mjs";

const [task, ...rest] = process.argv.slice(2);

/** In this process, so that signals reach the server itself. @param {string[]} args */
async function serve(args) {
  process.argv.splice(2, Infinity, "serve", ...args);
  await import(pathToFileURL(join(ROOT, "dist/cli.js")).href);
}

// `npm install` in the checkout itself needs no build, unlike `npm pack` or an install from git.
if (isPreparingAnInstall && !relative(ROOT, process.env.INIT_CWD ?? ROOT)) process.exit();

// An installed package comes built, and has no sources.
const isCheckout = existsSync(join(ROOT, "app"));
if (isCheckout) install();

if (task === "dev") {
  buildCommands();
  await serve(["--dev", ...rest]);
} else if (task === "generate") {
  buildCommands();
} else {
  if (isCheckout) build();
  if (task === "start") await serve(rest);
}
