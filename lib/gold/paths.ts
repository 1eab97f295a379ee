import type { Segment } from "../json/path";
import type { FieldRule } from "../scoring";

/**
 * The way to the innermost record of a list that a place is, or lies in. Empty outside any list.
 */
export const recordAround = (segments: Segment[]) =>
  segments.slice(0, segments.findLastIndex((segment) => typeof segment === "number") + 1);

/**
 * By the former path of each list whose records moved: the new index of each former record, or -1
 * if it is gone.
 */
export type Moves = Map<string, number[]>;

/** Where a former path now leads; nowhere if it lay in a record that is gone. */
export function movePath(path: string, moves: Moves): string | undefined {
  if (!moves.size) return path;
  let gone = false;
  const moved = path.replace(/\[(\d+)]/g, (whole, index: string, at: number) => {
    const to = moves.get(path.slice(0, at))?.[Number(index)];
    gone ||= to === -1;
    return to === undefined ? whole : `[${to}]`;
  });
  return gone ? undefined : moved;
}

/** Several rules may name one path; the scorer takes them together. */
export function rulesByPath(rules: FieldRule[]): Map<string, FieldRule> {
  const byPath = new Map<string, FieldRule>();
  for (const rule of rules) {
    const { field_path } = rule;
    const earlier = byPath.get(field_path);
    if (!earlier) {
      byPath.set(field_path, rule);
      continue;
    }
    const normalizers = [...new Set([...(earlier.normalizers ?? []), ...(rule.normalizers ?? [])])];
    const evidence = [...earlier.evidence, ...rule.evidence];
    byPath.set(field_path, {
      field_path,
      evidence,
      ...(normalizers.length > 0 && { normalizers }),
    });
  }
  return byPath;
}
