// The open database. `connect.ts` opens it, so that the site's bundles need not hold Prisma too.
import { randomBytes } from "node:crypto";
import type pg from "pg";
import { singleton } from "../runtime/singleton";
import type { Prisma, PrismaClient } from "./generated/client";

export type Transaction = Prisma.TransactionClient;

export interface Connection {
  pool: pg.Pool;
  prisma: PrismaClient;
}

const connection = () =>
  singleton<Connection>("database", () => {
    throw new Error(
      "No database is open. Start the site with `npm start` or `extractbench serve`.",
    );
  });

/** Inside a transaction, use only that transaction: the embedded database runs one at a time. */
export const db = () => connection().prisma;
export const pool = () => connection().pool;

/** A transaction on the driver itself, for work that Prisma does not model. */
export async function inTransaction(
  begin: string,
  use: (client: pg.ClientBase) => Promise<void>,
): Promise<void> {
  const client = await pool().connect();
  try {
    await client.query(begin);
    await use(client);
    await client.query("COMMIT");
    client.release();
  } catch (error) {
    client.release(true);
    throw error;
  }
}

/** 96 random bits, so that ids cannot be guessed. */
export const newId = () => randomBytes(12).toString("hex");
