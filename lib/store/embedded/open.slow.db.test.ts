import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { newHosting } from "../../testing/hosting";
import { apiOf, tryCli } from "../../testing/site";

test("one process at a time has the data folder, and commands work with the site running or not", async () => {
  const hosting = await newHosting({}, { embedded: true });
  // Two commands at once, on a folder that does not exist yet.
  rmSync(hosting.env.EXTRACTBENCH_DATA, { recursive: true });
  const [early] = await Promise.all([hosting.token("early"), hosting.importInvoices()]);
  const site = await hosting.site();
  expect(await tryCli({ ...hosting.env, PORT: "0" }, "serve")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^The data folder .* is in use by another extractbench process/),
  });
  const during = await hosting.token("during");
  await site.stop("SIGKILL");
  const after = await hosting.token("after");

  const { url } = await hosting.site();
  for (const token of [early, during, after])
    expect((await apiOf(url, token).call("/submissions")).status).toBe(200);
  expect(await apiOf(url).json("/benchmarks/invoices")).toMatchObject({ documents: 24 });
});

test("a site that is stopped while it makes the starter benchmark exits 0", async () => {
  const hosting = await newHosting(
    { PORT: "0", EXTRACTBENCH_STARTER: "true", EXTRACTBENCH_GRACE_SECONDS: "0" },
    { embedded: true },
  );
  const site = await hosting.start(["serve"], /…/);
  expect(await site.stop("SIGINT"), site.output()).toBe(0);
});

test("boards that exist are served while the starter benchmark is being made", async () => {
  const env = { PORT: "0", HOST: "127.0.0.1", NEXTAUTH_URL: "", EXTRACTBENCH_STARTER: "true" };
  const hosting = await newHosting({ ...env, EXTRACTBENCH_GRACE_SECONDS: "0" }, { embedded: true });
  await hosting.importInvoices();
  const ready = /The leaderboard is at (\S+)\/\n/;
  const site = await hosting.start(["serve"], ready);
  const api = apiOf(ready.exec(site.output())[1]);
  expect((await api.call("/benchmarks/invoices")).status).toBe(200);
  expect(site.output()).not.toContain("The starter benchmark is at");
});
