import type { BenchmarkDocument } from "../formats/benchmark/types";
import { formatPath, pathKey, valueAt, type Segment } from "../json/path";
import { sameJson, type Json } from "../json/value";
import { isBlank, prepare, type RulebookName, type Tree } from "../scoring";
import type { Dispute } from "./dispute";
import { checkEdit, misfit, treeAt } from "./editing/check";
import { blankFor } from "./editing/conformance";
import { Notes } from "./editing/notes";
import { editRecords } from "./editing/records";
import { EditedValue } from "./editing/edited-value";
import type { GoldEdit } from "./editing/types";
import { rulesOf } from "./places";

const replaces = ({ kind }: GoldEdit) => kind === "set" || kind === "blank";

/**
 * An edit inside a value that another replaces whole would name a place that is no longer there.
 */
function checkOverlaps(edits: GoldEdit[]): void {
  const replaced = new Set(edits.filter(replaces).map(({ segments }) => pathKey(segments)));
  for (const edit of edits) {
    const { segments, kind } = edit;
    const depth = segments.findIndex((_, at) => replaced.has(pathKey(segments.slice(0, at))));
    if (depth >= 0 && kind !== "dismiss")
      throw misfit(
        edit,
        `another edit replaces ${formatPath(segments.slice(0, depth)) || "the whole document"}`,
      );
  }
}

function editCell(edit: GoldEdit, edited: EditedValue, notes: Notes): void {
  const { segments } = edit;
  if (!edit.kind.endsWith("record") && edit.kind !== "dismiss") notes.dropTie(segments);
  if (edit.kind === "set" || edit.kind === "blank") {
    const before = valueAt(edited.root, segments);
    const after = edit.kind === "set" ? edit.value : blankFor(before);
    notes.replace(segments, before, after, isBlank(after));
    edited.set(segments, after);
    if (edit.kind === "set" && !isBlank(after))
      notes.offer(rulesOf(edit.citations ?? [], segments));
  } else if (edit.kind === "alternate") {
    notes.addAlternate(segments, edit.value);
  } else if (edit.kind === "box") {
    notes.setPlace(
      segments,
      edit.bbox ? { page: edit.page, bbox: [...edit.bbox] } : { page: edit.page },
    );
  } else if (edit.kind !== "confirm") {
    return;
  }
  notes.verify(segments, edit.by);
}

/** An edit that the scorer would never see is a mistake, and must not pass for a correction. */
function checkScored(edit: GoldEdit, gold: Tree | undefined, segments: Segment[]): void {
  const tree = treeAt(edit, gold, segments);
  if ((edit.kind === "alternate" || edit.kind === "box") && tree?.kind !== "cell")
    throw misfit(edit, "the ground truth has no cell there");
  if ((edit.kind === "set" || edit.kind === "add record") && !isBlank(edit.value) && !tree?.size)
    throw misfit(edit, "the schema scores no such value there");
}

/**
 * The document with the edits made; the one given is not changed, though the two share what is
 * untouched. Later edits of a cell win, and removing a record wins over edits inside it.
 */
export function applyEdits(
  document: BenchmarkDocument,
  edits: GoldEdit[],
  rulebook: RulebookName,
): BenchmarkDocument {
  for (const edit of edits) checkEdit(edit, document.gold);
  checkOverlaps(edits);
  const edited = new EditedValue(document.gold);
  const notes = new Notes(document);
  for (const edit of edits) editCell(edit, edited, notes);
  const { moves, placeOf } = editRecords(edited, edits);
  notes.move(moves);

  const { gold } = prepare(
    { schema: document.schema, gold: edited.root, rules: [] },
    undefined,
    rulebook,
  );
  const lastReplacing = new Map(
    edits.map((edit, at) => [replaces(edit) && pathKey(edit.segments), at]),
  );
  const checkRemoval = (edit: GoldEdit) => {
    const list = placeOf({ ...edit, segments: edit.segments.slice(0, -1) });
    if (list) treeAt(edit, gold, [...list, 0]);
  };
  edits.forEach((edit, at) => {
    const segments = placeOf(edit);
    if (edit.kind === "remove record") checkRemoval(edit);
    if (!segments || edit.kind === "dismiss") return;
    if (edit.kind !== "add record" && at < (lastReplacing.get(pathKey(edit.segments)) ?? 0)) return;
    checkScored(edit, gold, segments);
    if (edit.kind !== "add record") return;
    notes.offer(rulesOf(edit.citations ?? [], segments));
    notes.verify(segments, edit.by);
  });
  return { ...document, gold: edited.root, ...notes.written() };
}

/**
 * What it means to settle a dispute for a value: one of its candidates, or one typed in. Null is
 * "nothing is there".
 */
export function editFor(
  { kind, segments, gold, candidates }: Dispute,
  value: Json,
  by: string,
): GoldEdit {
  const citations =
    candidates.find((candidate) => sameJson(candidate.value, value))?.citations ?? [];
  if (kind === "missing record")
    return isBlank(value)
      ? { kind: "dismiss", segments, by }
      : { kind: "add record", segments, value, citations, by };
  if (sameJson(value, gold)) return { kind: "confirm", segments, by };
  if (!isBlank(value)) return { kind: "set", segments, value, citations, by };
  return { kind: typeof segments.at(-1) === "number" ? "remove record" : "blank", segments, by };
}
