import type { Json } from "../json/value";
import { mapSchemas, SCORING_KEYWORDS, unwrapSchema } from "../scoring";

/** The schema as an extractor may see it: unwrapped, and silent on how it is scored. */
export function publicSchema(schema: Json): Json {
  return mapSchemas(unwrapSchema(schema), (each) =>
    Object.fromEntries(
      Object.entries(each).filter(([keyword]) => !SCORING_KEYWORDS.includes(keyword)),
    ),
  );
}
