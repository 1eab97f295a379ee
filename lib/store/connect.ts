import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { log } from "../runtime/log";
import { blameDatabase } from "../runtime/outages";
import { releaseSingleton, singleton } from "../runtime/singleton";
import type { Connection } from "./client";
import { PrismaClient } from "./generated/client";

/**
 * Sent once connected, because PgBouncer refuses start-up options. It notes a client's time zone
 * and sets it on whichever connection serves them.
 */
const SESSION_SETTINGS = [
  // Prisma's timestamps have no zone, so the server's own must be UTC too.
  "SET TIME ZONE 'UTC'",
  // A machine that vanishes in the middle of a transaction must not hold a board's lock for hours.
  "SET idle_in_transaction_session_timeout = '120s'",
].join(";");

/** Its network errors could not otherwise be told from those of a download or a judge. */
class Client extends pg.Client {
  override connect(): Promise<pg.Client>;
  override connect(done: (error: Error) => void): void;
  override connect(done?: (error: Error) => void): Promise<pg.Client> | void {
    this.on("error", blameDatabase);
    // The pool always passes a callback.
    super.connect((error: Error) => done!(error && blameDatabase(error)));
  }
}

/** Points this process at a database. Everything else sees only `db()` and `pool()`. */
export function connect(connectionString: string, { embedded = false } = {}): void {
  singleton<Connection>("database", () => {
    const pool = new pg.Pool({
      Client,
      connectionString,
      max: 10,
      connectionTimeoutMillis: 30_000,
      keepAlive: true,
      keepAliveInitialDelayMillis: 30_000,
      onConnect: embedded ? undefined : (client) => client.query(SESSION_SETTINGS),
    });
    pool.on("error", (error) => log.warn({ err: error.message }, "a database connection was lost"));
    return {
      pool,
      prisma: new PrismaClient({
        adapter: new PrismaPg(pool),
        transactionOptions: { maxWait: 30_000, timeout: 60_000 },
      }),
    };
  });
}

export async function disconnect(): Promise<void> {
  const connection = releaseSingleton<Connection>("database");
  await connection?.prisma.$disconnect();
  await connection?.pool.end();
}
