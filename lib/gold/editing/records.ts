import { addTo } from "../../group-by";
import { formatPath, pathKey, valueAt, type Segment } from "../../json/path";
import type { Json } from "../../json/value";
import type { Moves } from "../paths";
import type { EditedValue } from "./edited-value";
import type { GoldEdit } from "./types";

type Addition = Extract<GoldEdit, { kind: "add record" }>;

interface ListEdits {
  segments: Segment[];
  removed: Set<number>;
  added: Map<number, Addition[]>;
}

function byList(edits: GoldEdit[]): ListEdits[] {
  const lists = new Map<string, ListEdits>();
  for (const edit of edits) {
    if (edit.kind !== "add record" && edit.kind !== "remove record") continue;
    const segments = edit.segments.slice(0, -1);
    const index = edit.segments.at(-1) as number;
    const key = pathKey(segments);
    if (!lists.has(key)) lists.set(key, { segments, removed: new Set(), added: new Map() });
    const { removed, added } = lists.get(key)!;
    if (edit.kind === "remove record") removed.add(index);
    else addTo(added, index, edit);
  }
  return [...lists.values()];
}

/**
 * Adds and removes records. Inner lists go first, while the original indexes still lead to them.
 */
export function editRecords(edited: EditedValue, edits: GoldEdit[]) {
  const moves: Moves = new Map();
  const addedAt = new Map<GoldEdit, number>();
  const innerFirst = byList(edits).sort((a, b) => b.segments.length - a.segments.length);
  for (const { segments, removed, added } of innerFirst) {
    const value = valueAt(edited.root, segments);
    const before = Array.isArray(value) ? value : [];
    const after: Json[] = [];
    const indexes: number[] = [];
    for (let index = 0; index <= before.length; index++) {
      for (const edit of added.get(index) ?? []) {
        addedAt.set(edit, after.length);
        after.push(edit.value);
      }
      if (index === before.length) break;
      indexes.push(removed.has(index) ? -1 : after.length);
      if (!removed.has(index)) after.push(before[index]!);
    }
    edited.set(segments, after);
    moves.set(formatPath(segments), indexes);
  }

  /** Where an edit's place ended up; nowhere if it lay in a removed record. */
  function placeOf(edit: GoldEdit): Segment[] | undefined {
    const { segments } = edit;
    const moved = segments.map((segment, depth) => {
      if (typeof segment === "string") return segment;
      if (depth === segments.length - 1 && addedAt.has(edit)) return addedAt.get(edit)!;
      return moves.get(formatPath(segments.slice(0, depth)))?.[segment] ?? segment;
    });
    return moved.includes(-1) ? undefined : moved;
  }
  return { moves, placeOf };
}
