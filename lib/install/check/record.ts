// What the last check of a board found. It outlives its job, so that nothing is proposed twice.
import { readNote, writeNote } from "../../store/notes";

export interface Proposal {
  /** Of what the source held. */
  stamp: string;
  /** The source and its commit. */
  credit: string;
  changeId: string;
  at: number;
}

export interface Findings {
  /** Set for as long as the source differs from the board. */
  table?: Proposal;
  dataset?: Proposal;
  /** How many systems' outputs an update would fetch. */
  outputs?: number;
  /** The source and commit that has other results than the bundled table was made from. */
  newerResults?: string;
  /** The stamp of a data set that was proposed and accepted. */
  accepted?: string;
}

export interface CheckRecord extends Findings {
  at?: number;
  error?: string;
}

const keyOf = (benchmarkId: string) => `source check ${benchmarkId}`;

export async function readRecord(benchmarkId: string): Promise<CheckRecord> {
  return JSON.parse((await readNote(keyOf(benchmarkId))) ?? "{}") as CheckRecord;
}

export async function amendRecord(benchmarkId: string, news: CheckRecord): Promise<void> {
  const value = JSON.stringify({ ...(await readRecord(benchmarkId)), ...news });
  await writeNote(keyOf(benchmarkId), value);
}
