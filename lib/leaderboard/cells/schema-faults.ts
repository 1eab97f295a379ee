import { formatPath, valueAt, type Segment } from "../../json/path";
import type { Json } from "../../json/value";
import { Validator, type GoldDocument } from "../../scoring";

/** Tells how the ground truth's value at a place breaks the document's own schema, if it does. */
export function schemaFaultsIn({ schema, gold }: GoldDocument) {
  const validator = new Validator(schema);
  const broken = new Set(validator.violations(gold).map(({ rule }) => rule));
  return (segments: Segment[]): string | undefined => {
    const value = broken.size ? valueAt(gold, segments) : undefined;
    if (value === undefined) return undefined;
    // The validator names only the first value that breaks each rule, so this one is tried alone.
    const alone = segments.reduceRight<Json>(
      (inner, segment) => (typeof segment === "number" ? [inner] : { [segment]: inner }),
      value,
    );
    const path = formatPath(segments.map((segment) => (typeof segment === "number" ? 0 : segment)));
    const fault = validator
      .violations(alone)
      .find(
        (each) =>
          broken.has(each.rule) &&
          [path, `${path}.`, `${path}[`].includes(each.path.slice(0, path.length + 1)),
      );
    if (!fault) return undefined;
    const subject = fault.path === path ? "it" : "a part of it";
    return `The ground truth breaks its own schema here: ${subject} ${fault.message}.`;
  };
}
