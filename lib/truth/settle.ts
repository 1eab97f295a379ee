import type { GoldEdit } from "../gold/editing/types";
import { groupBy } from "../group-by";
import { formatPath, pathKey } from "../json/path";
import { canonicalJson } from "../json/value";
import type { Cell, Vote } from "./cells";

/** What the reviewers of one or more cells agree to do. */
export interface Settled {
  cells: Cell[];
  /** In the name of all who voted for it, and of nobody else. */
  edits: Vote["edits"];
}

/** Two cells whose decisions cannot both stand, because one replaces or removes the other. */
export interface Overlap {
  outer: Cell;
  inner: Cell;
  /** What the outer decision replaces or removes. */
  path: string;
}

/** Boxes drawn by hand never agree exactly, so they do not count. */
const outcomeOf = ({ edits: [edit] }: Vote) =>
  canonicalJson([edit.kind, edit.segments, "value" in edit ? edit.value : null]);

export const isUnanimous = ({ votes }: Cell) => new Set(votes.map(outcomeOf)).size === 1;

/** Cells of one record may each have led to its removal, or to the same record being added. */
function unanimousDecisions(cells: Cell[]): Settled[] {
  const byOutcome = groupBy(cells.filter(isUnanimous), (cell) => {
    const [vote] = cell.votes as [Vote];
    // Several records may be ruled out at one place.
    return vote.edits[0].kind === "dismiss" ? cell.key : outcomeOf(vote);
  });
  return [...byOutcome.values()].map((alike) => {
    const votes = alike.flatMap((cell) => cell.votes);
    const names = new Map(votes.map(({ reviewerId, edits }) => [reviewerId, edits[0].by]));
    const by = [...names.values()].join(" and ");
    const { edits } = votes.find((vote) => vote.edits.length > 1) ?? votes[0]!;
    return { cells: alike, edits: edits.map((edit) => ({ ...edit, by })) as Settled["edits"] };
  });
}

/** Whether a vote on a place in or at the one that `outer` changes speaks against it. */
function opposes(outer: Settled, cell: Cell, vote: Vote): boolean {
  const [edit] = vote.edits;
  const [change] = outer.edits;
  const isAtIt = edit.segments.length === change.segments.length;
  if (edit.kind === "dismiss" || outer.cells.includes(cell)) return false;
  if (change.kind !== "remove record") return !isAtIt && isUnanimous(cell);
  // A record that is added at this index is another record.
  if (edit.kind === "remove record" || (isAtIt && edit.kind === "add record")) return false;
  // Whoever corrects a cell and also removes its record means the removal.
  return !outer.cells.some(({ votes }) =>
    votes.some(({ reviewerId }) => reviewerId === vote.reviewerId),
  );
}

const REPLACING: GoldEdit["kind"][] = ["set", "blank", "remove record"];

function findOverlaps(cells: Cell[], decisions: Settled[]): Overlap[] {
  const replacing = new Map(
    decisions
      .filter(({ edits }) => REPLACING.includes(edits[0].kind))
      .map((each) => [pathKey(each.edits[0].segments), each]),
  );
  return cells.flatMap((inner) => {
    const opposed = new Set<Settled>();
    for (const vote of inner.votes) {
      const { segments } = vote.edits[0];
      for (let depth = 0; depth <= segments.length; depth++) {
        const outer = replacing.get(pathKey(segments.slice(0, depth)));
        if (outer && opposes(outer, inner, vote)) opposed.add(outer);
      }
    }
    return [...opposed].flatMap(({ cells: outers, edits }) =>
      outers.map((outer) => ({ outer, inner, path: formatPath(edits[0].segments) })),
    );
  });
}

/**
 * One of a document's cells is settled when all who reviewed it agree, and no decision on a value
 * around it or inside it says otherwise. Any other cell with votes is disputed.
 */
export function settle(cells: Cell[]) {
  const decisions = unanimousDecisions(cells);
  const overlaps = findOverlaps(cells, decisions);
  const overlapping = new Set(overlaps.flatMap(({ outer, inner }) => [outer, inner]));
  const settled = decisions.filter((each) => !each.cells.some((cell) => overlapping.has(cell)));
  const closed = new Set(settled.flatMap((each) => each.cells));
  const disputed = cells.filter((cell) => cell.votes.length && !closed.has(cell));
  return { settled, disputed, overlaps };
}
