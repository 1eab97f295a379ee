import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { pool } from "../store/client";
import { connect, disconnect } from "../store/connect";
import { POSTGRES_PROGRAMS, startCluster } from "../testing/cluster";
import { TEST_SERVER } from "../testing/database";
import { invoicePredictions, invoices } from "../testing/fixtures";
import { newHosting } from "../testing/hosting";
import { HAS_POOLER, startPooler } from "../testing/pooler";
import { apiOf, cli } from "../testing/site";

test.skipIf(!TEST_SERVER || !POSTGRES_PROGRAMS || !HAS_POOLER)(
  "processes start together, score and back up through PgBouncer, on a server that is not in UTC",
  async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.remove);
    const direct = new pg.Client(cluster.url);
    await direct.connect();
    onTestFinished(() => direct.end());
    await direct.query("ALTER DATABASE postgres SET TimeZone = 'Asia/Tokyo'");
    const pooler = await startPooler(cluster.url);
    onTestFinished(pooler.remove);

    connect(pooler.url);
    const asked = Array.from({ length: 30 }, () => pool().query("SHOW TimeZone"));
    const answers = await Promise.all(asked).finally(disconnect);
    expect(new Set(answers.map(({ rows }) => rows[0].TimeZone))).toEqual(new Set(["UTC"]));

    const hosting = await newHosting({ DATABASE_URL: pooler.url });
    const [site, , token] = await Promise.all([
      hosting.site({}, "--no-worker"),
      hosting.worker(),
      hosting.token(),
    ]);
    const documents = invoices(3);
    await hosting.importInvoices(documents);
    const predictions = invoicePredictions({ seed: "a", accuracy: 0.7 }, documents);
    const result = await apiOf(site.url, token).submit("invoices", { system: "A" }, predictions);
    expect(result.status).toBe("scored");
    expect(await cli(hosting.env, "backup", `${hosting.folder}/site.backup`)).toMatch(/^Wrote/);

    const inAnotherZone = await direct.query(
      `SELECT id FROM "Job" WHERE abs(extract(epoch FROM "heartbeatAt" - "createdAt")) > 3000`,
    );
    expect(inAnotherZone.rows).toEqual([]);
    const locks = await direct.query(
      "SELECT objid FROM pg_locks WHERE objid IN (72707369, 72707370)",
    );
    expect(locks.rows).toEqual([]);
  },
);
