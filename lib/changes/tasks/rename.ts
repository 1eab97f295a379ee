// When fields are renamed, a document's ground truth and all that was decided on it follow them.
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import {
  renameKeys,
  renamePlaces,
  renameSegments,
  renameValue,
  shapeAt,
} from "../../formats/fields/rename";
import type { Shape } from "../../formats/predictions/answer/shape";
import type { Cited, Dispute } from "../../gold/dispute";
import type { GoldEdit } from "../../gold/editing/types";
import { formatPath } from "../../json/path";
import { stringifyJson } from "../../json/value";
import { editsFormat, flagFormat } from "../../store/formats";
import type { StoredFlag } from "../../truth/cells";

export function renameDocument(document: BenchmarkDocument, shape: Shape): BenchmarkDocument {
  const { gold, rules, provenance } = document;
  return {
    ...document,
    gold: renameValue(gold, shape),
    rules: renamePlaces(rules, shape),
    ...(provenance && { provenance: renameKeys(provenance, shape) }),
  };
}

const renameCited = (citations: Cited[], shape: Shape | undefined) =>
  citations.map((cited) => ({ ...cited, at: renameSegments(cited.at, shape) }));

function renameDispute(dispute: Dispute, root: Shape): Dispute {
  const shape = shapeAt(root, dispute.segments);
  const segments = renameSegments(dispute.segments, root);
  return {
    ...dispute,
    segments,
    path: formatPath(segments),
    gold: renameValue(dispute.gold, shape),
    agreed: renameValue(dispute.agreed, shape),
    candidates: dispute.candidates.map((each) => ({
      ...each,
      value: renameValue(each.value, shape),
      citations: renameCited(each.citations, shape),
    })),
  };
}

function renameEdit(edit: GoldEdit, root: Shape): GoldEdit {
  const shape = shapeAt(root, edit.segments);
  return {
    ...edit,
    segments: renameSegments(edit.segments, root),
    ...("value" in edit && { value: renameValue(edit.value, shape) }),
    ...("record" in edit && edit.record && { record: renameValue(edit.record, shape) }),
    ...("citations" in edit && edit.citations && { citations: renameCited(edit.citations, shape) }),
  } as GoldEdit;
}

/** The same flag if it names no renamed field. */
export function renameFlag(flag: StoredFlag, shape: Shape): StoredFlag {
  const detail = flagFormat.unpack(flag.detail);
  const dispute = renameDispute(detail.dispute, shape);
  const before = flag.reviews.map(({ edits }) => editsFormat.unpack(edits));
  const after = before.map((edits) => edits.map((edit) => renameEdit(edit, shape)));
  if (stringifyJson([dispute, after]) === stringifyJson([detail.dispute, before])) return flag;
  return {
    ...flag,
    detail: flagFormat.pack({ ...detail, dispute }),
    reviews: flag.reviews.map((review, at) => ({ ...review, edits: editsFormat.pack(after[at]!) })),
  };
}
