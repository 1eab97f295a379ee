// Reports and decisions name places in the ground truth, and follow them when it changes.
import { followDisputes } from "../../gold/follow-disputes";
import { formatPath } from "../../json/path";
import type { Json } from "../../json/value";
import { editsFormat, flagFormat } from "../../store/formats";
import type { StoredFlag } from "../../truth/cells";

export interface FlagChanges {
  /** Their decisions are taken in. */
  closed: string[];
  /** What they were about has been changed or removed in some other way. */
  overtaken: string[];
  moved: Pick<StoredFlag, "id" | "detail" | "reviews">[];
  /** Closed from the start: each stands for a record that was removed by hand. */
  added: { document: string; detail: Uint8Array; edits: Uint8Array }[];
}

/** The flags as they lie in `after`, less the open ones that have no place there. */
export function followFlags(before: Json, after: Json, flags: StoredFlag[]): StoredFlag[] {
  if (before === after) return flags;
  const open = flags.filter(({ isClosed }) => !isClosed);
  const details = open.map(({ detail }) => flagFormat.unpack(detail));
  const disputes = details.map(({ dispute }) => dispute);
  const places = followDisputes(before, after, disputes);

  const followed = open.flatMap((flag, at) => {
    const segments = places[at];
    if (!segments) return [];
    const path = formatPath(segments);
    if (path === disputes[at]!.path) return flag;
    const detail = flagFormat.pack({
      ...details[at],
      dispute: { ...disputes[at]!, segments, path },
    });
    const reviews = flag.reviews.map((review) => {
      // An edit names its flag's place, or a record around it.
      const edits = editsFormat
        .unpack(review.edits)
        .map((edit) => ({ ...edit, segments: segments.slice(0, edit.segments.length) }));
      return { ...review, edits: editsFormat.pack(edits) };
    });
    return { ...flag, detail, reviews };
  });
  return [...flags.filter(({ isClosed }) => isClosed), ...followed];
}

export function flagChanges(before: StoredFlag[], after: StoredFlag[]) {
  const now = new Map(after.map((flag) => [flag.id, flag]));
  const changes: FlagChanges = { closed: [], overtaken: [], moved: [], added: [] };
  let lostDecisions = 0;
  for (const { id, detail, reviews, isClosed } of before) {
    const flag = now.get(id);
    if (flag && flag.detail !== detail) changes.moved.push(flag);
    if (isClosed) continue;
    if (!flag) changes.overtaken.push(id);
    else if (flag.isClosed) changes.closed.push(id);
    if (!flag && reviews.length) lostDecisions++;
  }
  return { flags: changes, lostDecisions };
}
