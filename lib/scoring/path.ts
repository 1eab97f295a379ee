export type Segment = string | number;

export function formatPath(segments: readonly Segment[]): string {
  let path = "";
  segments.forEach((segment, at) => {
    path += typeof segment === "number" ? `[${segment}]` : at === 0 ? segment : `.${segment}`;
  });
  return path;
}

/** The name of a field below `parent`, where the root is "". */
export function childField(parent: string, key: string): string {
  return parent === "" ? key : `${parent}.${key}`;
}
