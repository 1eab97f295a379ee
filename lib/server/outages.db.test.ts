import { expect, onTestFinished, test } from "vitest";
import { POSTGRES_PROGRAMS, startCluster } from "../testing/cluster";
import { TEST_SERVER } from "../testing/database";
import { invoicePredictions, invoices } from "../testing/fixtures";
import { newHosting } from "../testing/hosting";
import { apiOf, tryCli } from "../testing/site";

const failWith = (code) => `
  CREATE OR REPLACE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE 'It cannot be stored' USING ERRCODE = '${code}'; END $$;
  CREATE OR REPLACE TRIGGER fail BEFORE INSERT ON "Chunk" EXECUTE FUNCTION fail();
  CREATE OR REPLACE TRIGGER fail BEFORE INSERT ON "ApiToken" EXECUTE FUNCTION fail()`;

async function expectOutage(response, cause) {
  expect([response.status, response.headers.get("retry-after")], response.url).toEqual([503, "30"]);
  expect(await response.text()).toContain(cause);
}

test.skipIf(!TEST_SERVER || !POSTGRES_PROGRAMS)(
  "a full or absent database is named in a 503, and by commands in one line",
  async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.remove);
    const hosting = await newHosting({ DATABASE_URL: cluster.url });
    const documents = invoices(2);
    await hosting.importInvoices(documents);
    const site = await hosting.site();
    const api = apiOf(site.url, await hosting.token());
    const makeToken = () => tryCli(hosting.env, "token", "--email", "ada@example.com");

    await hosting.sql(failWith("disk_full"));
    const body = api.formOf(
      { system: "A" },
      invoicePredictions({ seed: "a", accuracy: 1 }, documents),
    );
    await expectOutage(
      await api.call("/benchmarks/invoices/submissions", { method: "POST", body }),
      "disk is full",
    );
    expect((await makeToken()).stderr).toMatch(/^The database's disk is full.*\n$/);
    await hosting.sql(failWith("raise_exception"));
    expect((await makeToken()).stderr).toMatch(/^The database refused a request: .*be stored.*\n$/);

    await cluster.stop("immediate");
    for (const path of [
      "/",
      "/benchmarks/invoices",
      "/benchmarks/invoices/preview.png",
      "/api/v1/benchmarks",
    ])
      await expectOutage(await fetch(site.url + path), "The database does not answer");
    expect((await makeToken()).stderr).toMatch(
      /^The database at DATABASE_URL cannot be opened.*\n$/,
    );

    await cluster.start();
    expect((await fetch(`${site.url}/benchmarks/invoices`)).status).toBe(200);
  },
);
