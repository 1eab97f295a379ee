import { UserError } from "../errors";
import { commandExtractor } from "./command";
import type { Extractor } from "./extractor";
import type { ModelOptions } from "./models/model-extractor";
import { SERVICES } from "./services";
import type { ServiceOptions } from "./services/service-extractor";

const COMMAND = "command:";

export type ExtractorOptions = ModelOptions & ServiceOptions;

/**
 * The model or the service that a name stands for: `PROVIDER:MODEL`, or a service with or without
 * `:TIER`. It can run no program, so the name may come from anyone.
 */
export async function paidExtractor(name: string, options: ExtractorOptions) {
  const [id = "", ...rest] = name.split(":");
  const service = SERVICES.get(id);
  if (service) {
    const { serviceExtractor } = await import("./services/service-extractor");
    const tier = rest.length ? rest.join(":") : undefined;
    return { kind: "service", extractor: serviceExtractor(id, service, tier, options) } as const;
  }
  const { modelExtractor } = await import("./models/model-extractor");
  return { kind: "model", extractor: await modelExtractor(name, options) } as const;
}

/** The extractor that `--extractor` names. An SDK is loaded only if it is needed. */
export async function chooseExtractor(
  name: string,
  options: ExtractorOptions,
): Promise<{ extractor: Extractor; kind: "baseline" | "command" | "model" | "service" }> {
  if (name.startsWith(COMMAND))
    return {
      kind: "command",
      extractor: commandExtractor(name.slice(COMMAND.length), options.timeoutSeconds),
    };
  if (name.includes(":") || SERVICES.has(name)) return paidExtractor(name, options);

  const { BASELINES } = await import("./baselines");
  const baseline = BASELINES.find((each) => each.name === name);
  if (baseline) return { kind: "baseline", extractor: baseline };
  const services = [...SERVICES.keys()].join(", ");
  const baselines = BASELINES.map((each) => each.name).join(", ");
  throw new UserError(
    "bad_request",
    `There is no extractor "${name}". Give PROVIDER:MODEL, command:"PROGRAM", a service (${services}) or a baseline (${baselines}).`,
  );
}
