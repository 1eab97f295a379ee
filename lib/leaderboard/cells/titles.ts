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

/** Gives the title of each key along a path: the schema's, or else the key in words. */
export function titlesIn(schema: Json): (path: Segment[]) => string[] {
  const root = rootBranches(schema);
  return (path) => {
    const titles: string[] = [];
    let branches = root;
    for (const segment of path) {
      const open = branches.flatMap((branch) => branch.unfolded());
      if (typeof segment === "number") {
        branches = branchesOfType(open, "array").flatMap((list) => list.items());
        continue;
      }
      branches = branchesOfType(open, "object").flatMap((object) => object.property(segment));
      titles.push((statedTitle(branches) ?? inWords(segment)).slice(0, MAX_TITLE_LENGTH));
    }
    return titles;
  };
}
