import { readValue } from "../store/chunks";
import { runTask } from "./run-task";
import type { DocumentInfo } from "./versions";

/** A document's schema as an extractor may see it, as JSON. */
export async function publicSchemaOf({ schemaKey }: DocumentInfo): Promise<string> {
  const [schema] = await runTask("exportSchemas", [await readValue(schemaKey)], { lane: "pages" });
  return schema!;
}

/** `withRules` keeps what it says of how it is scored. */
export async function shownSchemaOf(
  { schemaKey }: Pick<DocumentInfo, "schemaKey">,
  withRules: boolean,
) {
  const stored = await readValue(schemaKey);
  return runTask("showSchema", { stored, withRules }, { lane: "pages" });
}
