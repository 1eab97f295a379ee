import { formatPath, type Segment } from "../json/path";
import { sameJson, type Json } from "../json/value";
import type { Answer, Box } from "../scoring";

/**
 * One independent source of answers. Runs of one system or one account should be given as one
 * voice.
 */
export interface Voice {
  name: string;
  answer: Answer;
}

export type DisputeKind =
  "wrong value" | "gold lacks it" | "only gold has it" | "missing record" | "extra record";

/** As people read them. */
export const KIND_NAMES: Record<DisputeKind, string> = {
  "wrong value": "wrong value",
  "gold lacks it": "missing value",
  "only gold has it": "extra value",
  "missing record": "missing record",
  "extra record": "extra record",
};

/** Where a value is printed. */
export interface Cited {
  /** The way from the disputed value to the cited cell; empty when the value is itself a cell. */
  at: Segment[];
  page: number;
  bbox: Box | null;
}

export interface Candidate {
  /** Null stands for a blank cell, or for no such record. */
  value: Json;
  voices: string[];
  citations: Cited[];
}

export interface Dispute {
  document: string;
  path: string;
  /**
   * In the gold. A missing record has the index of the record before which it belongs, which
   * several may share.
   */
  segments: Segment[];
  kind: DisputeKind;
  gold: Json;
  /** The value with most voices. */
  agreed: Json;
  voices: string[];
  /** How many voices answered here. One that was cut short before this place did not. */
  of: number;
  /** The voices for `agreed`, less those for the gold. */
  strength: number;
  /**
   * Every value given, most voices first. In an audit the gold's is among them, even with no voice.
   */
  candidates: Candidate[];
}

export function strongestFirst(a: Dispute, b: Dispute): number {
  return b.strength - a.strength || a.of - b.of;
}

export const isAboutRecord = ({ kind }: Pick<Dispute, "kind">) => kind.endsWith("record");

/** A doubt that no system raised: that a place holds `value`, and not what the gold has. */
export function doubtOf(
  document: string,
  { kind, segments, gold }: Pick<Dispute, "kind" | "segments" | "gold">,
  value: Json,
): Dispute {
  const values = sameJson(value, gold) ? [gold] : [value, gold];
  return {
    document,
    path: formatPath(segments),
    segments,
    kind,
    gold,
    agreed: value,
    voices: [],
    of: 0,
    strength: 0,
    candidates: values.map((each) => ({ value: each, voices: [], citations: [] })),
  };
}
