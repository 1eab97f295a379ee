import type { Json } from "../../json/value";
import { mapSchemas } from "../../scoring";
import type { ModelName } from "./name";
import { strictSchema } from "./strict-schema";

/** Anthropic answers 400 to a schema with more. */
const MAX_ANTHROPIC_UNIONS = 16;
const OPEN_ENDED = "the schema has a map, a cycle or a value of any type";

export interface Structure {
  /** What the provider is sent as the answer's format, if it can take any. */
  schema?: Json;
  /** Why the provider will not hold the answer to the schema. */
  unenforced?: string;
}

function countUnions(schema: Json): number {
  let unions = 0;
  mapSchemas(schema, (each) => {
    if (each.anyOf) unions++;
    return each;
  });
  return unions;
}

/** Left to itself, the SDK sends what Anthropic cannot enforce as a tool that nothing checks. */
async function forAnthropic(strict: Json | undefined, modelId: string): Promise<Structure> {
  const { getModelCapabilities } = await import("@ai-sdk/anthropic/internal");
  if (!getModelCapabilities(modelId).supportsStructuredOutput)
    return { unenforced: "this model has no structured output" };
  if (!strict) return { unenforced: OPEN_ENDED };
  const unions = countUnions(strict);
  if (unions <= MAX_ANTHROPIC_UNIONS) return { schema: strict };
  return {
    unenforced: `the schema has ${unions} optional, nullable or union values, and Anthropic takes ${MAX_ANTHROPIC_UNIONS}`,
  };
}

/** How a schema goes to a provider's structured output. */
export async function structureFor(
  { provider, model }: ModelName,
  schema: Json,
): Promise<Structure> {
  if (provider === "compatible" || provider === "openrouter") return { schema };
  const strict = strictSchema(schema);
  if (provider === "anthropic") return forAnthropic(strict, model);
  if (provider === "openai")
    return strict ? { schema: strict } : { schema, unenforced: OPEN_ENDED };
  // The SDK would send a map as an object without properties, which Gemini refuses.
  return strict ? { schema } : { unenforced: OPEN_ENDED };
}
