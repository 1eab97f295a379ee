import { z } from "zod";
import { limitRate } from "../../accounts/rate-limits";
import type { Viewer } from "../../accounts/viewer";
import { copyDocuments } from "../../benchmarks/add-version";
import { rewriteDocument } from "../../benchmarks/rewrite-document";
import { checkRoom } from "../../benchmarks/storage";
import { versionInReview, type DocumentInfo } from "../../benchmarks/versions";
import { plural } from "../../display";
import { UserError } from "../../errors";
import { readInput } from "../../input";
import { checkStamp, stampOf } from "../../stamp";
import { readValue } from "../../store/chunks";
import { findOwnBenchmark } from "../find";
import { makeVersion } from "../make-version";
import { runTask } from "../run-task";
import { MAX_FIELDS } from "./list-fields";
import { keyOfField, MATCHES, MATCHES_BY_KIND, type FieldKind, type Match } from "./matches";
import { fieldsOf, type ListedField } from "./read-rules";

const ruleSchema = z.object({
  field: z.string(),
  kind: z.enum(Object.keys(MATCHES_BY_KIND) as FieldKind[]),
  match: z.enum(Object.keys(MATCHES) as Match[]).optional(),
  tolerance: z.number("must be a number").min(0).max(1e12).optional(),
  critical: z.boolean(),
});

const changeSchema = z.object({
  rules: z.array(ruleSchema).min(1, "must change at least one field").max(MAX_FIELDS),
  stamp: z.string().optional(),
});

export const rulesStamp = (fields: ListedField[]) =>
  stampOf(
    fields.map(({ field, match, tolerance, critical }) => [field, match, tolerance, critical]),
  );

/** The asked-for rules, and the way to tell the documents that they touch. */
export async function readChange(viewer: Viewer, slug: string, input: unknown) {
  const benchmark = await findOwnBenchmark(viewer, slug, "maintain");
  const version = await versionInReview(benchmark);
  const { rules, stamp } = readInput(changeSchema, input);
  await limitRate("changes to a benchmark", viewer);
  const fields = await fieldsOf(version);
  checkStamp(stamp, rulesStamp(fields));
  const byKey = new Map(fields.map((field) => [keyOfField(field), field]));
  const schemas = new Set<string>();
  for (const rule of rules) {
    const field = byKey.get(keyOfField(rule));
    const allowed: (Match | undefined)[] = [...MATCHES_BY_KIND[rule.kind], field?.match];
    if (!field || !allowed.includes(rule.match))
      throw new UserError("bad_request", `That rule does not fit the field ${rule.field}.`);
    for (const key of field.schemas) schemas.add(key);
  }
  // Only the declared rulebook reads a field's rule, and changing to it touches every document.
  const touches = ({ schemaKey }: Pick<DocumentInfo, "schemaKey">) =>
    version.rulebook !== "declared" || schemas.has(schemaKey);
  return { benchmark, version, rules, touches };
}

export async function saveRules(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const { benchmark, version, rules, touches } = await readChange(viewer, slug, input);
  await checkRoom(benchmark.ownerId);
  const documents = await copyDocuments(version);
  for (const document of documents.filter(touches))
    await rewriteDocument(benchmark, document, async (target, store) => {
      const input = { content: await readValue(document.contentKey), rules, ...target };
      const { row, values } = await runTask("setFieldRules", input, { lane: "large" });
      await store(values);
      Object.assign(document, row);
    });
  const note = `New rules for ${plural(rules.length, "field")}`;
  const change = { after: version, documents, note, compares: true };
  await makeVersion(viewer, benchmark, { ...change, rulebook: "declared" });
}
