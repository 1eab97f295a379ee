import { isObject, type Json, type JsonObject } from "../../../json/value";
import { readNumber } from "../../parsing/places";
import { meteredIn } from "../../prices/estimate";
import { stated } from "../loose";
import type { Reading } from "../types";

/** The keys that a record, or any wrapper, may have beside its answer. */
export const RECORD_KEYS = [
  "output",
  "error",
  "citations",
  "confidence",
  "cost_usd",
  "estimated_cost_usd",
  "latency_ms",
  "pages",
];

/** Other names for what a document took. */
export const USAGE_KEYS = ["cost", "time_sec", "latency_s", "num_pages"];

/** Seconds as milliseconds. What is not a number stays, to be listed. */
export function inMilliseconds(seconds: Json | undefined): Json | undefined {
  const number = readNumber(seconds);
  return number === null ? seconds : 1000 * number;
}

export function usageBeside(wrapper: JsonObject): Reading {
  // Services use `pages` for the pages themselves.
  const pages = Array.isArray(wrapper.pages) ? undefined : stated(wrapper.pages);
  const seconds = stated(wrapper.time_sec) ?? stated(wrapper.latency_s);
  return {
    cost_usd: stated(wrapper.cost_usd) ?? stated(wrapper.cost),
    estimated_cost_usd: stated(wrapper.estimated_cost_usd),
    metered: meteredIn(wrapper),
    latency_ms: stated(wrapper.latency_ms) ?? inMilliseconds(seconds),
    pages: pages ?? stated(wrapper.num_pages),
  };
}

export function readBeside(wrapper: JsonObject): Reading {
  return {
    ...usageBeside(wrapper),
    error: stated(wrapper.error) || undefined,
    citations: stated(wrapper.citations),
    // Even asking whether a large object is empty lists all its keys.
    confidence: isObject(wrapper.confidence) ? wrapper.confidence : stated(wrapper.confidence),
  };
}

/** What an outer layer says of usage and failure wins. Both layers' citations count. */
export function within<T extends Reading>(outer: Reading, inner: T): T {
  const both = Array.isArray(outer.citations) && Array.isArray(inner.citations);
  return {
    ...inner,
    cost_usd: outer.cost_usd ?? inner.cost_usd,
    estimated_cost_usd: outer.estimated_cost_usd ?? inner.estimated_cost_usd,
    metered: outer.metered ?? inner.metered,
    isBatch: outer.isBatch || inner.isBatch,
    latency_ms: outer.latency_ms ?? inner.latency_ms,
    pages: outer.pages ?? inner.pages,
    error: outer.error ?? inner.error,
    isCutOff: outer.isCutOff || inner.isCutOff,
    problem: outer.problem ?? inner.problem,
    confidence: outer.confidence
      ? (stated(inner.confidence) ?? outer.confidence)
      : inner.confidence,
    citations: both
      ? (outer.citations as Json[]).concat(inner.citations as Json[])
      : (inner.citations ?? outer.citations),
  };
}
