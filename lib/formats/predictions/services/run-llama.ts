import { objectAt, stated } from "../loose";
import type { Service } from "./service";

/** A `*.result.json` of run-llama's harness, or a line of its published results. */
export const runLlama: Service = {
  name: "run-llama result",
  // So that figures compare with theirs.
  isVerbatim: true,
  recognises: ({ request, output }) =>
    typeof objectAt(request).example_id === "string" &&
    (stated(output) === undefined || "extracted_data" in objectAt(output)),
  read({ output, raw_output, latency_in_ms, error }) {
    const { cost_usd = null, _cost_complete, num_pages } = objectAt(raw_output);
    const isPartial = _cost_complete === false && cost_usd !== null;
    return {
      output: objectAt(output).extracted_data,
      citations: objectAt(output).field_citations,
      latency_ms: latency_in_ms,
      cost_usd: isPartial ? null : cost_usd,
      pages: num_pages,
      error: stated(error),
      problem: isPartial ? "its cost is marked incomplete, so it counts as unknown." : undefined,
    };
  },
};
