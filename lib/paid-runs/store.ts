import pLimit from "p-limit";
import { UserError } from "../errors";
import type { Extraction } from "../extractors/extractor";
import type { Receipt } from "../extractors/run/receipt";
import {
  recordedOf,
  spendingOf,
  type Pending,
  type Recorded,
  type RunStore,
} from "../extractors/run/store";
import { toStorable } from "../formats/parsing/text";
import { outageOf } from "../runtime/outages";
import { retrier, Transient } from "../sources/retry";
import { db, pool } from "../store/client";
import type { PaidRun } from "../store/generated/client";
import { noteSent } from "./sent";
import { lineFormat, receiptFormat, stateFormat, type AnswerState } from "./setup";
import type { Source } from "./tasks/run-documents";

export interface Records {
  recorded: Map<string, Recorded>;
  pending: Map<string, Pending>;
}

function setState(records: Records, id: string, { recorded, pending }: AnswerState): void {
  if (recorded) records.recorded.set(id, recorded);
  if (pending) records.pending.set(id, pending);
  else records.pending.delete(id);
}

/** What a run has of these documents as they now are. */
export async function readRecords(runId: string, documents: Source[]): Promise<Records> {
  const bases = new Map(documents.map(({ name, basis }) => [name, basis]));
  const records: Records = { recorded: new Map(), pending: new Map() };
  const rows = await db().paidAnswer.findMany({ where: { runId }, omit: { line: true } });
  for (const { document, basis, state } of rows)
    if (bases.get(document) === basis) setState(records, document, stateFormat.unpack(state));
  return records;
}

export function countsOf(records: Records) {
  const { costUsd, unmeteredUsd, reservedUsd } = spendingOf(records);
  const failed = [...records.recorded.values()].filter((line) => line.failed).length;
  return { done: records.recorded.size, failed, costUsd: costUsd ?? 0, unmeteredUsd, reservedUsd };
}

/**
 * An answer, its run's totals and its order's change together, so a restart knows what the cap has
 * left. Only the order's holder can write, and writing the same again changes nothing.
 */
const WRITE = `
  WITH held AS (
    UPDATE "RunOrder" o SET "spentUsd" = o."spentUsd" + $3::float8 - r."spentUsd"
    FROM "PaidRun" r WHERE r.id = $1 AND o.id = r."orderId" AND o.holder = $2 RETURNING r.id
  ), counted AS (
    UPDATE "PaidRun" SET "spentUsd" = $3, "reservedUsd" = $4, "unmeteredUsd" = $5, done = $6, failed = $7,
      "costUsd" = $13
    WHERE id IN (SELECT id FROM held) RETURNING id
  )
  INSERT INTO "PaidAnswer" ("runId", document, basis, state, line, error)
  SELECT id, $8::text, $9::text, $10::bytea, $11::bytea, $12::text FROM counted
  ON CONFLICT ("runId", document) DO UPDATE
  SET basis = excluded.basis, state = excluded.state, line = coalesce(excluded.line, "PaidAnswer".line),
      error = CASE WHEN excluded.line IS NULL THEN "PaidAnswer".error ELSE excluded.error END`;

/** A paid answer waits about a minute for a database that is away. */
const OUTAGE_RETRIES = 6;

/** A run's answers in the database. They name no input, since a row's basis tells of any change. */
export class DatabaseStore implements RunStore {
  readonly recorded: Records["recorded"];
  readonly pending: Records["pending"];
  receipt?: Receipt;
  private readonly bases: Map<string, string>;
  /** What the records hold that was counted against earlier caps. */
  private readonly earlierUsd: number;
  private readonly oneAtATime = pLimit(1);
  private readonly retry = retrier(undefined, { retries: OUTAGE_RETRIES });
  private fault?: unknown;

  constructor(
    private readonly run: PaidRun,
    private readonly holder: string,
    records: Records,
    documents: Source[],
  ) {
    this.recorded = records.recorded;
    this.pending = records.pending;
    this.receipt = run.receipt ? receiptFormat.unpack(run.receipt) : undefined;
    this.bases = new Map(documents.map(({ name, basis }) => [name, basis]));
    this.earlierUsd = spendingOf(records).atMostUsd - run.spentUsd;
  }

  private persist<T>(query: () => Promise<T>): Promise<T> {
    return this.retry(() =>
      query().catch((error: Error) => {
        throw outageOf(error) ? new Transient(error.message) : error;
      }),
    );
  }

  /** Once a write is lost, none follows, so that nothing is sent that the database cannot tell of. */
  private save(query: () => Promise<number | null>): Promise<void> {
    return this.oneAtATime(async () => {
      if (this.fault) throw this.fault;
      try {
        if (!(await this.persist(query))) throw new Error("The run was deleted or taken over.");
      } catch (error) {
        throw (this.fault = error);
      }
    });
  }

  /** The maps change only once the row has, since a service's copy is deleted on their word. */
  private saveAnswer(id: string, change: AnswerState, line?: Uint8Array, error?: string) {
    return this.save(async () => {
      const state = { recorded: this.recorded.get(id), pending: this.pending.get(id), ...change };
      const after = { recorded: new Map(this.recorded), pending: new Map(this.pending) };
      setState(after, id, state);
      const { done, failed, costUsd, unmeteredUsd, reservedUsd } = countsOf(after);
      const spentUsd = costUsd + unmeteredUsd + reservedUsd - this.earlierUsd;
      const totals = [spentUsd, reservedUsd, unmeteredUsd, done, failed];
      const answer = [id, this.bases.get(id), stateFormat.pack(state), line, error];
      const values = [this.run.id, this.holder, ...totals, ...answer, costUsd];
      const { rowCount } = await pool().query(WRITE, values);
      if (rowCount) setState(this, id, state);
      return rowCount;
    });
  }

  write(id: string, extraction: Extraction): Promise<void> {
    const recorded = { ...recordedOf(extraction), input: undefined };
    const error = recorded.failed
      ? toStorable(extraction.error ?? "its answer is no JSON")
      : undefined;
    return this.saveAnswer(id, { recorded }, lineFormat.pack(extraction), error);
  }

  async setPending(id: string, pending: Pending | undefined): Promise<void> {
    // This is noted even once the run is gone, and can store nothing else.
    if (pending?.job ?? this.pending.get(id)?.job)
      await this.persist(() => noteSent(this.run, id, pending?.job));
    return this.saveAnswer(id, { pending: pending && { ...pending, input: "" } });
  }

  setReceipt(receipt: Receipt): Promise<void> {
    this.receipt = receipt;
    const where = { id: this.run.id, order: { holder: this.holder } };
    const data = { receipt: receiptFormat.pack(receipt) };
    return this.save(async () => (await db().paidRun.updateMany({ where, data })).count);
  }

  refusal(reason: string): UserError {
    return new UserError("conflict", `This run ${reason}. Send every document afresh.`);
  }
}
