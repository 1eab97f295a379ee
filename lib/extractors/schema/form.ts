// A schema, reduced to the few forms that every service can be asked for.
import { isObject, stringifyJson, type Json } from "../../json/value";
import { branchesOfType, propertiesOf, rootBranches, type Branch } from "../../scoring";
import { Rejected } from "../faults";

/** References can make a small schema unfold into millions of fields. */
const MAX_FORMS = 20_000;
const SCALARS = ["string", "number", "integer", "boolean"];
/** Few services take these, so they are said in the description. */
const CONSTRAINTS = [
  ...["format", "pattern", "minLength", "maxLength", "minItems", "maxItems", "uniqueItems"],
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "examples"],
];

export interface Field {
  name: string;
  form: Form;
  isRequired: boolean;
}

export type Kind =
  /** Without types it may be any value. */
  | { kind: "scalar"; types: string[]; members?: Json[] }
  | { kind: "object"; fields: Field[] }
  | { kind: "list"; items: Form }
  | { kind: "tuple"; positions: Form[] }
  /** An object whose keys are data. It may also have some fields of its own. */
  | { kind: "map"; fields: Field[]; values: Form }
  | { kind: "choice"; options: Form[] };

export type Form = Kind & {
  /** Such as `rows[].amount`. */
  path: string;
  isNullable: boolean;
  description: string;
};

function describe(branches: Branch[]): string {
  const said = (keyword: string) => branches.flatMap((branch) => branch.keyword(keyword));
  const texts = [said("description"), said("title")].find((each) => each.length) ?? [];
  const limits = CONSTRAINTS.flatMap((keyword) =>
    said(keyword).map((value) => `(${keyword}: ${stringifyJson(value)})`),
  );
  return [...new Set([...texts, ...limits])].filter((text) => typeof text === "string").join(" ");
}

function scalarOf(branches: Branch[]): Kind | undefined {
  const scalars = branches.filter(({ types }) => types.some((type) => SCALARS.includes(type)));
  if (!scalars.length) return undefined;
  const named = SCALARS.filter((type) => scalars.some(({ types }) => types.includes(type)));
  const types = named.filter((type) => type !== "integer" || !named.includes("number"));
  const lists = scalars.map((each) => [each.keyword("enum")[0] ?? each.keyword("const")].flat());
  const members = [...new Set(lists.flat())].filter((member) => member !== null);
  return { kind: "scalar", types, ...(lists.every((list) => list.length) && { members }) };
}

/** A part of a schema as one of its own, whose references still hold. */
function withDefinitionsOf(root: Json, part: Json): Json {
  const { $defs = {}, definitions = {} } = isObject(root) ? root : {};
  return { $defs, definitions, allOf: [part] };
}

/** Throws `Rejected` for a schema that has no end. */
export function formOf(schema: Json): Form {
  let count = 0;

  function objectOf(branches: Branch[], path: string): Kind | undefined {
    const objects = branchesOfType(branches, "object");
    if (!objects.length) return undefined;
    const required = objects.map((each) => new Set(each.required));
    const fields = [...propertiesOf(objects)].map(([name, below]) => ({
      name,
      form: read(below, path ? `${path}.${name}` : name),
      isRequired: required.every((names) => names.has(name)),
    }));
    const open = objects.filter((each) => each.keyword("additionalProperties").some(isObject));
    const patterned = objects
      .flatMap((each) => each.keyword("patternProperties").filter(isObject).flatMap(Object.values))
      .flatMap((each: Json) => rootBranches(withDefinitionsOf(schema, each)));
    const values = [...open.flatMap((each) => each.additionalProperties()), ...patterned];
    if (fields.length && !values.length) return { kind: "object", fields };
    return { kind: "map", fields, values: read(values, `${path}.*`) };
  }

  function listOf(branches: Branch[], path: string): Kind | undefined {
    const lists = branchesOfType(branches, "array");
    if (!lists.length) return undefined;
    const tuple = lists.length === 1 ? lists[0]!.tuple() : undefined;
    if (tuple && !tuple.rest.some(({ types }) => types.length)) {
      const positions = tuple.positions.map((each, at) => read(each, `${path}[${at}]`));
      return { kind: "tuple", positions };
    }
    const items = lists.flatMap((list) => {
      const { positions = [], rest = list.items() } = list.tuple() ?? {};
      return [...positions.flat(), ...rest];
    });
    return { kind: "list", items: read(items, `${path}[]`) };
  }

  function read(branches: Branch[], path: string): Form {
    if (++count > MAX_FORMS) throw new Rejected("the schema unfolds into too many fields");
    if (branches.some(({ recursive }) => recursive))
      throw new Rejected(`the schema refers to itself${path && ` at "${path}"`}`);
    const isNullable = branches.some(
      (each) => each.types.includes("null") || each.keyword("nullable").includes(true),
    );
    const common = { path, isNullable, description: describe(branches) };
    const kinds = [scalarOf(branches), listOf(branches, path), objectOf(branches, path)].filter(
      (kind) => kind !== undefined,
    );
    if (!kinds.length) return { ...common, kind: "scalar", types: [], isNullable: true };
    if (kinds.length === 1) return { ...common, ...kinds[0]! };
    const options = kinds.map((kind) => ({ ...kind, path, isNullable: true, description: "" }));
    return { ...common, kind: "choice", options };
  }

  return read(rootBranches(schema), "");
}
