// What DocuBench's layout says of its systems: `summary.json` names each folder, and the result of
// a model that was called directly names the model.
import { z } from "zod";
import { readBytes, type SourceFile } from "../../formats/disk/files";
import { parseJsonBytes } from "../../formats/parsing/json-text";
import { requiredLine } from "../../input";

const MAX_BYTES = 1 << 20;

const summarySchema = z.object({ engine_display_names: z.record(z.string(), requiredLine(60)) });
const resultSchema = z.object({
  meta: z.object({ provider: z.string(), model: requiredLine(35) }),
});

function readSmall<T>(file: SourceFile | undefined, schema: z.ZodType<T>): T | undefined {
  if (!file || file.size > MAX_BYTES) return undefined;
  const parsed = parseJsonBytes(readBytes(file), file.name);
  return parsed.broken ? undefined : schema.safeParse(parsed.value).data;
}

/** By folder. */
export function titlesIn(summary: SourceFile | undefined): Map<string, string> {
  return new Map(Object.entries(readSmall(summary, summarySchema)?.engine_display_names ?? {}));
}

/** "Claude" and "claude-sonnet-4-6" give "Claude Sonnet 4.6". */
function withModel(title: string, model: string): string {
  if (!model.startsWith(`${title.toLowerCase()}-`)) return `${title} (${model})`;
  const rest = model.slice(title.length).replace(/\b(\d)-(\d)\b/g, "$1.$2");
  return title + rest.replace(/-(.)/g, (_, first: string) => ` ${first.toUpperCase()}`);
}

/** A kind is given only where the results name a model, and all the same one. */
export function identityOf(title: string, files: SourceFile[]): { name: string; kind: string } {
  const results = files.filter(({ name }) => name.endsWith(".json"));
  const models = new Set(
    results.flatMap((file) => readSmall(file, resultSchema)?.meta.model ?? []),
  );
  if (models.size !== 1) return { name: title, kind: "" };
  return { name: withModel(title, [...models][0]!), kind: "Model" };
}
