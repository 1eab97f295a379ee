// Sets the checkout up, then runs the unit, database and browser tests: with the argument `slow`
// the files that have `.slow.` in their name, and without it all the others.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { build, install, packageFolder, run } from "./set-up.mjs";
import { findBrowser } from "./find-browser.mjs";

install();
build();

const vitest = join(packageFolder("vitest"), "vitest.mjs");
const playwright = join(packageFolder("@playwright/test"), "cli.js");

/** From Debian's packages where this may install them, else Playwright's own download. */
async function installBrowser() {
  if (findBrowser() || existsSync((await import("@playwright/test")).chromium.executablePath()))
    return;
  if (
    process.getuid?.() !== 0 ||
    spawnSync("apt-get", ["update", "-qq"], { stdio: "inherit" }).status !== 0
  ) {
    return run(process.execPath, [playwright, "install", "chromium"]);
  }
  run(
    "apt-get",
    ["install", "-y", "-qq", "--no-install-recommends", "chromium", "fonts-liberation"],
    {
      DEBIAN_FRONTEND: "noninteractive",
    },
  );
}

const isSlow = process.argv[2] === "slow";
run(process.execPath, [vitest, "run", isSlow ? ".slow." : "--exclude=**/*.slow.*"]);
await installBrowser();
run(process.execPath, [playwright, "test", isSlow ? "--grep" : "--grep-invert", "\\.slow\\."]);
