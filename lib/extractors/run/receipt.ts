import type { JsonObject } from "../../json/value";
import type { Extractor } from "../extractor";
import type { RunPlan } from "./plan";
import { spendingOf, type RunStore } from "./store";

/** How a run was made. It holds no key, no document and no ground truth. */
export interface Receipt {
  format: 1;
  extractor: string;
  /** The model or the tier. */
  model?: string;
  /** Each time that the run was started with something to do. Prices and limits may differ. */
  starts: {
    date: string;
    recipient?: string;
    settings?: JsonObject;
    prices?: JsonObject;
    /** The run's own. Each request has them too, followed by the benchmark's. */
    instructions?: string;
    maxCost?: number;
  }[];
  /** Schemas and instructions as they were sent. A line names its own in `request`. */
  requests: RunPlan["requests"];
  documents: number;
  failed: number;
  converted: number;
  /** Requests that were sent again, and documents that were taken up again. */
  retries: number;
  costUsd: number | null;
  unmeteredUsd: number;
}

export function totalsOf(store: RunStore) {
  const lines = [...store.recorded.values()];
  const { costUsd, unmeteredUsd } = spendingOf(store);
  return {
    documents: lines.length,
    failed: lines.filter((line) => line.failed).length,
    converted: lines.filter((line) => line.converted).length,
    retries: lines.reduce((sum, line) => sum + line.retries + line.tries - 1, 0),
    costUsd,
    unmeteredUsd,
  };
}

/** The store's receipt, with one more start. */
export function receiptAtStart(
  { name, provider }: Extractor,
  store: RunStore,
  plan: RunPlan,
  { instructions, maxCost }: { instructions?: string; maxCost?: number },
): Receipt {
  const { model, ...terms } = provider ?? {};
  const start = { date: new Date().toISOString(), ...terms, instructions, maxCost };
  return {
    format: 1,
    extractor: name,
    model,
    ...totalsOf(store),
    starts: [...(store.receipt?.starts ?? []), start],
    requests: { ...store.receipt?.requests, ...plan.requests },
  };
}
