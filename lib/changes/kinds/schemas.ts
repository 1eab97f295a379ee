import { fieldsOf } from "../../benchmarks/fields";
import { findDocument } from "../../benchmarks/versions";
import { plural } from "../../display";
import { UserError } from "../../errors";
import { keyOfField, MATCHES_BY_KIND, type Match } from "../../gold/rules/matches";
import { readValue } from "../../store/chunks";
import { runTask } from "../run-task";
import type { Planning, RequestOf, Revision } from "../types";

const MAX_NAMED = 5;

const named = (fields: string[]) =>
  `${plural(fields.length, "field")}: ${fields.slice(0, MAX_NAMED).join(", ")}${fields.length > MAX_NAMED ? " and others" : ""}`;

export async function changeRules(
  planning: Planning,
  { rules }: RequestOf<"rules">,
): Promise<Revision> {
  const fields = await fieldsOf(planning.version!);
  const byKey = new Map(fields.map((field) => [keyOfField(field), field]));
  const touched = new Set<string>();
  for (const rule of rules) {
    const field = byKey.get(keyOfField(rule));
    const allowed: (Match | undefined)[] = [...MATCHES_BY_KIND[rule.kind], field?.match];
    if (!field || !allowed.includes(rule.match))
      throw new UserError("bad_request", `That rule does not fit the field ${rule.field}.`);
    for (const key of field.schemas) touched.add(key);
  }

  const schemas = new Map<string, string>();
  for (const key of touched) {
    const spool = planning.spool();
    const changed = await runTask("setFieldRules", {
      stored: await readValue(key),
      rules,
      ...spool,
    });
    await planning.store(spool.spoolPath, changed.values);
    schemas.set(key, changed.key);
  }
  // Only the declared scoring rules read a field's rule.
  return { note: `New rules for ${plural(rules.length, "field")}`, schemas, rulebook: "declared" };
}

export async function changeSchema(
  planning: Planning,
  { document, text }: RequestOf<"schema">,
): Promise<Revision> {
  const version = planning.version!;
  const { schemaKey } = await findDocument(version, document);
  const spool = planning.spool();
  const input = { stored: await readValue(schemaKey), text, rulebook: version.rulebook, ...spool };
  const { key, values, gained, lost } = await runTask("replaceSchema", input);
  await planning.store(spool.spoolPath, values);
  const warnings = [
    gained.length > 0 &&
      `It gains ${named(gained)}. Where the ground truth has no value for them, an answer counts as invented.`,
    lost.length > 0 && `It no longer scores ${named(lost)}.`,
    gained.length > 0 &&
      lost.length > 0 &&
      "A field that is renamed does not take its values along, in the ground truth or in the outputs. Upload both again under the new name.",
  ].filter((each) => each !== false);
  return { note: "A changed schema", schemas: new Map([[schemaKey, key]]), warnings };
}
