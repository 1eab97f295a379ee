import type { Benchmark } from "../../store/generated/client";

export const LOG_KINDS = {
  entry: { label: "Entry", plural: "Entries" },
  verified: { label: "Verified", plural: "Verified" },
  table: { label: "Table", plural: "Tables" },
  correction: { label: "System", plural: "Corrections to systems" },
  version: { label: "Data set", plural: "Data sets and corrections" },
};

export type LogKind = keyof typeof LOG_KINDS;

export interface LogEvent {
  /** It never changes, so that a feed's reader is told of the event once. */
  id: string;
  kind: LogKind;
  at: Date;
  /** Such as 2026-02, where the day is not known. */
  month?: string;
  benchmark: Benchmark;
  title: string;
  path: string;
  /** Only the events on the page in view are described. */
  describe(): Promise<string> | string;
}

/** The public boards that the log is about, by id. */
export type Boards = Map<string, Benchmark>;
