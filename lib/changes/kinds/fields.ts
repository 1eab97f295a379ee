import {
  fieldSetsOf,
  findFieldSet,
  waitingFieldsOf,
  type FieldSet,
} from "../../benchmarks/field-sets";
import { fieldsOf } from "../../benchmarks/fields";
import { plural } from "../../display";
import { UserError } from "../../errors";
import { keyOfField, MATCHES_BY_KIND, type Match } from "../../gold/rules/matches";
import { readValue } from "../../store/chunks";
import { hasOutputs } from "../fields";
import { runTask } from "../run-task";
import type { Planning, RequestOf, Revision } from "../types";

const MAX_NAMED = 5;

const some = (fields: string[]) =>
  fields.slice(0, MAX_NAMED).join(", ") + (fields.length > MAX_NAMED ? " and others" : "");

const named = (fields: string[]) => `${plural(fields.length, "field")} (${some(fields)})`;

/** For fields of one name and kind in every schema. */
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
  const edits = planning.documents.flatMap(({ name, schemaKey }) =>
    schemas.has(schemaKey) ? [[name, { schemaKey: schemas.get(schemaKey)! }] as const] : [],
  );
  // Only the declared scoring rules read a field's rule.
  const note = `New rules for ${plural(rules.length, "field")}`;
  return { note, edits: new Map(edits), rulebook: "declared" };
}

async function findSet(
  { benchmark, documents }: Planning,
  { set: id, from }: RequestOf<"schema">,
): Promise<FieldSet> {
  const set = findFieldSet(await fieldSetsOf(benchmark, documents), id);
  if (!set) throw new UserError("not_found", "There is no such kind of document any more.");
  if (from !== undefined && from !== set.schemaKey)
    throw new UserError("conflict", "These fields have been changed since you began to edit them.");
  return set;
}

/** The fields of one set of documents, from the table or as JSON Schema. */
export async function changeFields(
  planning: Planning,
  request: RequestOf<"schema">,
): Promise<Revision> {
  const { benchmark, version, documents } = planning;
  const { rows, text } = request;
  const set = await findSet(planning, request);
  const names = new Set(set.documents);
  const hasTruth = documents.some(({ name, hasGold }) => hasGold && names.has(name));
  const hasRuns = await hasOutputs(benchmark);
  // Only the declared scoring rules read a field's rule.
  const rulebook = rows?.some(({ rule }) => rule) ? "declared" : version!.rulebook;

  async function replace(schemaKey: string) {
    const spool = planning.spool();
    const replaced = await runTask("replaceFields", {
      stored: schemaKey ? await readValue(schemaKey) : undefined,
      named: hasRuns ? "outputs" : hasTruth ? "ground truth" : "nothing",
      rows,
      text,
      rulebook,
      ...spool,
    });
    await planning.store(spool.spoolPath, replaced.values);
    return replaced;
  }
  const { key, schemaKeys, gained, lost, renamed, scoresAlike } = await replace(set.schemaKey);

  // The table's edits are made to each schema of the set, and leave its other rules alone.
  const keys = new Map([[set.schemaKey, key]]);
  const edits: Revision["edits"] = new Map();
  for (const { name, schemaKey } of documents.filter((each) => names.has(each.name))) {
    if (rows && !keys.has(schemaKey)) keys.set(schemaKey, (await replace(schemaKey)).key);
    if (keys.has(schemaKey)) edits.set(name, { schemaKey: keys.get(schemaKey)! });
  }

  const isChanged = [...keys].some(([before, after]) => before !== after);
  const effects = [
    renamed.length > 0 && `rename ${some(renamed.map(([from, to]) => `${from} to ${to}`))}`,
    gained.length > 0 && `add ${named(gained)}`,
    lost.length > 0 && `remove ${named(lost)}`,
    isChanged && !renamed.length && !gained.length && !lost.length && "save the edited fields",
  ].filter((each) => each !== false);
  const warnings = [
    edits.size < names.size &&
      `${plural(names.size - edits.size, "document is", "documents are")} scored by other rules, and so not changed. An edit in the table reaches them too.`,
    gained.length > 0 &&
      hasRuns &&
      "The systems have not been asked for the new fields. Run them again, or bring new outputs, under Systems.",
    gained.length > 0 &&
      hasTruth &&
      "Where the ground truth has no value for a new field, an answer counts as invented until you have checked it.",
    gained.length > 0 &&
      lost.length > 0 &&
      (hasTruth || hasRuns) &&
      "Values do not pass from a removed field to a new one. To keep them, change the field’s name in the table, and leave it where it is.",
  ].filter((each) => each !== false);
  const waiting = { kind: set.kind, schemaKey: key, schemaKeys };
  const others = waitingFieldsOf(benchmark).filter(({ kind }) => kind !== set.kind);
  return {
    note: set.kind ? `The fields of ${set.kind}` : "The fields",
    edits,
    waitingFields: [...others, waiting],
    scoresAlike: scoresAlike && rulebook === version!.rulebook,
    renames: renamed.length > 0,
    effects,
    rulebook,
    warnings,
  };
}
