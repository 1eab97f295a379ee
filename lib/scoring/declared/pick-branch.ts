import { isObject, type Json } from "../../json/value";
import { branchesOfType, type Branch } from "../schema/resolve";
import type { Validator } from "../schema/validate";

export const SCALAR_TYPES = ["string", "number", "integer", "boolean"];

/** An object whose undeclared keys are cells too. */
export const isMap = (branch: Branch) =>
  !branch.propertyNames.length || branch.keyword("additionalProperties").some(isObject);

export interface Picked {
  branch: Branch;
  /** A JSON Schema type name, "whole" or "text for a record". */
  as: string;
  /** Every value of this type picks the same. */
  byTypeAlone: boolean;
}

/**
 * Among branches of the value's type, one that it conforms to and that reads any of its keys; then
 * the one that reads most of them, since gold often breaks its schema; then the one that declares
 * most.
 */
function bestFit(branches: Branch[], value: Json, validator: Validator): Branch {
  if (branches.length === 1) return branches[0]!;
  const keys = isObject(value) ? Object.keys(value) : [];
  const fit = (branch: Branch) => {
    const declared = isObject(value)
      ? branch.propertyNames.filter((key) => Object.hasOwn(value, key)).length
      : 0;
    const read = isMap(branch) ? keys.length : declared;
    const conforms = branch.parts.every(
      ({ schema }) => !validator.violations(value, undefined, schema).length,
    );
    const scale = keys.length + 1;
    return (Number(conforms && (read > 0 || !keys.length)) * scale + read) * scale + declared;
  };
  const fits = branches.map(fit);
  return branches[fits.indexOf(Math.max(...fits))]!;
}

/**
 * The branch of a union that a value picks. A value that the schema does not expect is still read,
 * in its own shape.
 */
export function pickBranch(
  branches: Branch[],
  value: Json,
  type: string,
  validator: Validator,
): Picked {
  for (const as of type === "integer" ? ["integer", "number"] : [type]) {
    const fitting = branchesOfType(branches, as);
    if (fitting.length)
      return { branch: bestFit(fitting, value, validator), as, byTypeAlone: fitting.length === 1 };
  }
  const pick = (branch: Branch, as: string) => ({ branch, as, byTypeAlone: true });

  const recursive = branches.find((branch) => branch.recursive);
  if (recursive) return pick(recursive, "whole");
  const untyped = branches.find((branch) => !branch.types.length);
  if (untyped) return pick(untyped, type);
  if (SCALAR_TYPES.includes(type)) {
    for (const as of type === "number" ? ["integer", ...SCALAR_TYPES] : SCALAR_TYPES) {
      const [branch] = branchesOfType(branches, as);
      if (branch) return pick(branch, as);
    }
    const record = branchesOfType(branches, "object").find((branch) => branch.propertyNames.length);
    if (record && type === "string") return pick(record, "text for a record");
  }
  return pick(
    branches.find((branch) => branch.types.some((each) => each !== "null")) ?? branches[0]!,
    type,
  );
}
