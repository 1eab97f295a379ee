import { UserError } from "../errors";

const RETRY_SECONDS = 30;

const DISK_FULL =
  "The disk is full, so nothing more can be stored. Try again once space has been freed.";
const DATABASE_FULL =
  "The database's disk is full, so nothing more can be stored. Try again once space has been freed.";
const DATABASE_READ_ONLY = "The database is read-only just now. Try again in a moment.";
const DATABASE_BUSY = "The database is too busy to answer. Try again in a moment.";
const DATABASE_DOWN = "The database does not answer. Try again in a moment.";

/** By the system's error codes, Postgres's SQLSTATEs and Prisma's own codes. */
const BY_CODE: [RegExp, string][] = [
  [/^(ENOSPC|EDQUOT)$/, DISK_FULL],
  [/^53100$/, DATABASE_FULL],
  [/^25006$/, DATABASE_READ_ONLY],
  [/^(53200|53300|P2024|P2037)$/, DATABASE_BUSY],
  [/^(08\w{3}|57P0[1-4]|P100[0-38]|P101[017])$/, DATABASE_DOWN],
];

/** The pg driver and Prisma give these no code of their own. */
const BY_MESSAGE: [RegExp, string][] = [
  [
    /^timeout exceeded when trying to connect|Unable to start a transaction in the given time/,
    DATABASE_BUSY,
  ],
  [/^Connection terminated|^Client has encountered a connection error/, DATABASE_DOWN],
];

interface Fault {
  code?: unknown;
  originalCode?: unknown;
  message?: unknown;
  cause?: Fault;
  ofDatabase?: boolean;
  /** Where Prisma keeps what the driver threw. */
  meta?: { driverAdapterError?: Fault };
}

/** Marks an error as a failure to reach the database. */
export const blameDatabase = (error: Error) => Object.assign(error, { ofDatabase: true });

function causeOf(fault: Fault | undefined): string | undefined {
  if (!fault) return undefined;
  const known =
    BY_CODE.find(([pattern]) => pattern.test(String(fault.originalCode ?? fault.code))) ??
    BY_MESSAGE.find(([pattern]) => pattern.test(String(fault.message)));
  if (known) return known[1];
  return fault.ofDatabase ? DATABASE_DOWN : causeOf(fault.meta?.driverAdapterError ?? fault.cause);
}

/**
 * A full disk or a database that is away, as a 503 that says so. Only where an error leaves the
 * program: a job must still see the original, which it retries.
 */
export function outageOf(error: unknown): UserError | undefined {
  const cause = causeOf(error as Fault);
  return cause ? new UserError("unavailable", cause, RETRY_SECONDS) : undefined;
}
