import { createServer } from "node:net";
import { startProviders } from "../lib/extractors/testing/providers-stand-in";
import { newDatabase } from "../lib/testing/database";
import { cli, startSite } from "../lib/testing/site";
import { test as base } from "./site";

export { STAND_IN_KEY } from "../lib/extractors/testing/stand-in";

/** A site that is killed must come back at the same address. */
async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await new Promise((resolve) => server.once("listening", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return String(port);
}

/**
 * Tests with a site that no other file shares, whose every model and service is a stand-in that takes
 * `STAND_IN_KEY`. Set `site.play.answer` (see `Play`) before running a system.
 */
export const testWithProviders = () =>
  base.extend({
    site: [
      // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
      async ({}, use) => {
        const database = await newDatabase();
        const play = { answer: () => ({}) };
        const providers = await startProviders(play);
        const env = {
          ...database.env,
          ...providers.env,
          PORT: await freePort(),
          EXTRACTBENCH_LOG: "debug",
          EXTRACTBENCH_RATE_FACTOR: "10",
          EXTRACTBENCH_LEASE_SECONDS: "3",
          EXTRACTBENCH_RETRY_SECONDS: "0.1",
        };
        const lives = [await startSite(env)];
        const { url } = lives[0];
        await use({
          url,
          play,
          providers,
          folder: database.folder,
          run: (...args) => cli({ ...env, NEXTAUTH_URL: url }, ...args),
          output: () => lives.map((life) => life.output()).join(""),
          async killAndRestart() {
            await lives.at(-1).stop("SIGKILL");
            lives.push(await startSite(env));
          },
        });
        await lives.at(-1).stop();
        await providers.close();
        await database.remove();
      },
      { scope: "worker", timeout: 180_000 },
    ],
  });

/** Ticks a system on the page that runs systems, and types its provider's key. */
export async function tick(page, system, provider, key) {
  await page.getByRole("checkbox", { name: system, exact: true }).check();
  await page.getByLabel(`Key for ${provider}`).fill(key);
}
