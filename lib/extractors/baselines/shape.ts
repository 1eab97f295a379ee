import type { Json } from "../../json/value";
import { branchesOfType, propertiesOf, rootBranches, type Branch } from "../../scoring";
import { wordsOf, type Naming } from "./words";

/** A schema, reduced to what the baselines can use. */
export type Shape = Scalar | Group | List;

export interface Scalar extends Naming {
  kind: "scalar";
  type: "string" | "date" | "number" | "integer" | "boolean";
  choices: string[];
  nullable: boolean;
}

export interface Group {
  kind: "group";
  members: [name: string, shape: Shape][];
}

export interface List {
  kind: "list";
  item: Shape;
}

const SCALAR_TYPES = ["number", "integer", "string", "boolean"] as const;

function shapeOf(branches: Branch[], key: string[], parent: string[]): Shape {
  const lists = branchesOfType(branches, "array");
  if (lists.length) {
    const items = lists.flatMap((list) => list.items());
    return { kind: "list", item: shapeOf(items, key, parent) };
  }
  if (branchesOfType(branches, "object").length) {
    const properties = [...propertiesOf(branches)];
    return {
      kind: "group",
      members: properties.map(([name, each]) => [name, shapeOf(each, wordsOf(name), key)]),
    };
  }
  const said = (keyword: string) =>
    branches
      .flatMap((branch) => branch.keyword(keyword).flat())
      .filter((each) => typeof each === "string");
  const types = branches.flatMap((branch) => branch.types);
  const type = SCALAR_TYPES.find((each) => types.includes(each)) ?? "string";
  return {
    kind: "scalar",
    type:
      type === "string" && (said("format").includes("date") || key.includes("date"))
        ? "date"
        : type,
    choices: said("enum"),
    nullable: types.includes("null"),
    key,
    parent,
    hints: wordsOf([...said("title"), ...said("description")].join(" ")),
  };
}

export function readShape(schema: Json): Shape {
  return shapeOf(rootBranches(schema), [], []);
}

/** The scalars of a shape, through nested objects but not through lists. */
export function scalarsOf(shape: Shape): Scalar[] {
  if (shape.kind === "group") return shape.members.flatMap(([, member]) => scalarsOf(member));
  return shape.kind === "scalar" ? [shape] : [];
}

export function holdsList(shape: Shape): boolean {
  return (
    shape.kind === "list" ||
    (shape.kind === "group" && shape.members.some(([, member]) => holdsList(member)))
  );
}
