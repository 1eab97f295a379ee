import { spoolByContent } from "../../benchmarks/tasks/describe-document";
import { UserError } from "../../errors";
import { requireJson } from "../../formats/json-text";
import { checkShape } from "../../formats/limits";
import { listFields } from "../../gold/rules/list-fields";
import type { FieldWithRule } from "../../gold/rules/matches";
import { withRules } from "../../gold/rules/write-rules";
import { isObject, type Json } from "../../json/value";
import { schemaFaults, type RulebookName } from "../../scoring";
import { jsonBytes, unpackJson } from "../../store/packing";
import { Spool } from "../../store/spool";

interface Input {
  stored: Uint8Array[];
  spoolPath: string;
  keyPrefix: string;
}

function spooled(schema: Json, { spoolPath, keyPrefix }: Input) {
  const spool = new Spool(spoolPath, keyPrefix);
  return { key: spoolByContent(spool, jsonBytes(schema)), values: spool.list() };
}

export function setFieldRules(input: Input & { rules: FieldWithRule[] }) {
  return spooled(withRules(unpackJson<Json>(input.stored), input.rules), input);
}

/** With the fields that it gains and loses. */
export function replaceSchema(input: Input & { text: string; rulebook: RulebookName }) {
  const schema = requireJson(input.text, "The schema");
  checkShape(schema, "The schema");
  if (!isObject(schema)) throw new UserError("bad_input", "The schema must be a JSON object.");
  const [fault] = schemaFaults(schema, input.rulebook);
  if (fault) throw new UserError("bad_input", `The schema, at ${fault.path}: ${fault.message}`);

  const namesIn = (each: Json) => new Set(listFields(each).map(({ field }) => field));
  const before = namesIn(unpackJson<Json>(input.stored));
  const after = namesIn(schema);
  return {
    ...spooled(schema, input),
    gained: [...after].filter((field) => !before.has(field)),
    lost: [...before].filter((field) => !after.has(field)),
  };
}
