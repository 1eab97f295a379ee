import type { Segment } from "../../json/path";
import type { Json } from "../../json/value";
import { branchesOfType, rootBranches, type Branch } from "../../scoring";

const MAX_TITLE_LENGTH = 80;

/** `datePosted` and `date_posted` are both "Date posted". */
function inWords(key: string): string {
  const words = key
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2")
    .replaceAll("_", " ")
    .replace(/ \p{Lu}(?=\p{Ll})/gu, (start) => (key.includes(" ") ? start : start.toLowerCase()))
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1) || key;
}

/** A title beside a `$ref` is the field's own. One inside its target names a type that others share. */
function statedTitle([branch]: Branch[]): string | undefined {
  const title = branch?.parts[0]?.schema.title;
  return typeof title === "string" && title.trim() ? title : undefined;
}

/** Gives each key along a path, with what the schema says of it. */
function fieldsIn(schema: Json) {
  const root = rootBranches(schema);
  return (path: Segment[]) => {
    const fields: { key: string; branches: Branch[] }[] = [];
    let branches = root;
    for (const segment of path) {
      const open = branches.flatMap((branch) => branch.unfolded());
      if (typeof segment === "number") {
        branches = branchesOfType(open, "array").flatMap((list) => list.items());
        continue;
      }
      branches = branchesOfType(open, "object").flatMap((object) => object.property(segment));
      fields.push({ key: segment, branches });
    }
    return fields;
  };
}

/** Gives the title of each key along a path: the schema's, or else the key in words. */
export function titlesIn(schema: Json): (path: Segment[]) => string[] {
  const fieldsOf = fieldsIn(schema);
  return (path) =>
    fieldsOf(path).map(({ key, branches }) =>
      (statedTitle(branches) ?? inWords(key)).slice(0, MAX_TITLE_LENGTH),
    );
}

/** Gives the description of a path's last field, which for a row is its list. */
export function descriptionsIn(schema: Json): (path: Segment[]) => string | undefined {
  const fieldsOf = fieldsIn(schema);
  return (path) =>
    fieldsOf(path)
      .at(-1)
      ?.branches.flatMap((branch) => branch.keyword("description"))
      .find((text) => typeof text === "string");
}
