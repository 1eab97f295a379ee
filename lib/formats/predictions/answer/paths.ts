import { childField, formatPath, lookUp, type Segment } from "../../../json/path";
import { isObject, own, type Json } from "../../../json/value";

const DOT = 46;
const MAX_PATH_LENGTH = 2000;
const STEP = /\[(?:'([^']*)'|"([^"]*)"|(\d+))]|([^.[]+)/g;

/** The steps of `rows[0].a`, `rows.0.a`, `$.rows[0].a`, `$['rows'][0]['a']` or `/rows/0/a`. */
export function stepsOf(path: string): string[] {
  if (/^#?\//.test(path))
    return path
      .split("/")
      .slice(1)
      .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  const steps = path.replace(/^\$(?=[.[]|$)/, "").matchAll(STEP);
  return [...steps].map(([, single, double, index, key]) => (single ?? double ?? index ?? key)!);
}

/**
 * Takes one step into a value: an index, or a key, which may itself hold dots and so use up several
 * steps.
 */
export function stepInto(value: Json | undefined, steps: string[], at: number) {
  if (Array.isArray(value)) {
    const segment = /^\d+$/.test(steps[at]!) ? Number(steps[at]) : -1;
    const child = value[segment];
    return child === undefined ? undefined : { segment, child, next: at + 1 };
  }
  if (!isObject(value)) return undefined;
  let segment = steps[at]!;
  for (let next = at + 1; next <= steps.length; next++) {
    const child = own(value, segment);
    if (child !== undefined) return { segment, child, next };
    segment += `.${steps[next]}`;
  }
  return undefined;
}

// These two run for every citation, where they are quicker than the strings' own methods.
function lastDot(path: string): number {
  let at = path.length - 1;
  while (at >= 0 && path.charCodeAt(at) !== DOT) at--;
  return at;
}

function isBefore(end: number, path: string, start: string): boolean {
  if (end !== start.length) return false;
  for (let at = end - 1; at >= 0; at--)
    if (path.charCodeAt(at) !== start.charCodeAt(at)) return false;
  return true;
}

/** Rewrites paths into the form `rows[0].a`, by the answer that they point into. */
export class PathResolver {
  // Citations come row by row, so the last row is remembered.
  private parentPath = "";
  private parent: Json | undefined;

  constructor(private readonly output: Json) {}

  /** Undefined if the path names nothing. */
  resolve(path: string): string | undefined {
    if (path.length > MAX_PATH_LENGTH) return undefined;
    const dot = lastDot(path);
    if (dot > 0) {
      if (!isBefore(dot, path, this.parentPath)) {
        this.parentPath = path.slice(0, dot);
        this.parent = lookUp(this.output, this.parentPath);
      }
      if (isObject(this.parent) && Object.hasOwn(this.parent, path.slice(dot + 1))) return path;
    }
    return lookUp(this.output, path) === undefined ? this.rewrite(stepsOf(path)) : path;
  }

  private rewrite(steps: string[]): string | undefined {
    const segments: Segment[] = [];
    let value = this.output;
    for (let at = 0; at < steps.length;) {
      const step = stepInto(value, steps, at);
      if (!step) return undefined;
      segments.push(step.segment);
      value = step.child;
      at = step.next;
    }
    return formatPath(segments);
  }
}

/** The path of a key or an index below `parent`, where the root is "". */
export function childPath(parent: string, segment: Segment): string {
  return typeof segment === "number" ? `${parent}[${segment}]` : childField(parent, segment);
}
