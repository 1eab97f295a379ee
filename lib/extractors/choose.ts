import { UserError } from "../errors";
import { commandExtractor } from "./command";
import type { Extractor } from "./extractor";
import type { ModelOptions } from "./models/model-extractor";

const COMMAND = "command:";

/** The extractor that `--extractor` names. The model SDK is loaded only for a model. */
export async function chooseExtractor(
  name: string,
  options: ModelOptions,
): Promise<{ extractor: Extractor; kind: "baseline" | "command" | "model" }> {
  if (name.startsWith(COMMAND))
    return {
      kind: "command",
      extractor: commandExtractor(name.slice(COMMAND.length), options.timeoutSeconds),
    };

  const { BASELINES } = await import("./baselines");
  const baseline = BASELINES.find((each) => each.name === name);
  if (baseline) return { kind: "baseline", extractor: baseline };
  if (!name.includes(":")) {
    const baselines = BASELINES.map((each) => each.name).join(", ");
    throw new UserError(
      "bad_request",
      `There is no extractor "${name}". Give PROVIDER:MODEL, command:"PROGRAM", or a baseline: ${baselines}.`,
    );
  }
  const { modelExtractor } = await import("./models/model-extractor");
  return { kind: "model", extractor: await modelExtractor(name, options) };
}
