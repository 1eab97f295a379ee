import type { Policy } from "../../accounts/policy";
import { isUserError, UserError } from "../../errors";
import type { BenchmarkDocument } from "../../formats/benchmark/types";
import { applyDecisions } from "../../gold/decisions";
import { doubtOf, type Dispute } from "../../gold/dispute";
import type { GoldEdit } from "../../gold/editing/types";
import { followDisputes } from "../../gold/follow-disputes";
import { formatPath } from "../../json/path";
import type { RulebookName } from "../../scoring";
import { documentFormat } from "../../store/formats";
import { editsOf, type ValueChanges } from "../../truth/tasks/values";

export interface Correcting extends ValueChanges {
  /** The document as it was typed into, if it has changed since. */
  typedInto: Uint8Array[] | undefined;
  by: string;
}

/** An edit's place, in the form in which places are followed whatever they hold now. */
export function placeOf(document: string, edit: GoldEdit): Dispute {
  const { segments } = edit;
  return edit.kind === "add record"
    ? doubtOf(document, { kind: "missing record", segments, gold: null }, edit.value)
    : doubtOf(document, { kind: "extra record", segments, gold: null }, null);
}

function typedEdits(document: BenchmarkDocument, correcting: Correcting): GoldEdit[] {
  try {
    return editsOf(document, correcting, correcting.by);
  } catch (error) {
    if (!isUserError(error)) throw error;
    throw new UserError(error.code, `In ${document.id}, ${error.message}`);
  }
}

/** The document with what was typed, wherever its records have moved since. */
export function correct(
  document: BenchmarkDocument,
  correcting: Correcting,
  rulebook: RulebookName,
  { checksSchema }: Policy,
) {
  const earlier = correcting.typedInto ? documentFormat.unpack(correcting.typedInto) : document;
  const typed = typedEdits(earlier, correcting);
  const sought = typed.map((edit) => placeOf(document.id, edit));
  const places = followDisputes(earlier.gold, document.gold, sought);
  const edits = typed.flatMap((edit, at) => (places[at] ? { ...edit, segments: places[at] } : []));
  const warnings = typed
    .filter((_, at) => !places[at])
    .map(
      ({ segments }) =>
        `${formatPath(segments)} of ${document.id} is left out, because someone has changed its record meanwhile.`,
    );

  const decisions = edits.map((edit) => [edit]);
  const applied = applyDecisions(document, decisions, rulebook, { checksSchema });
  const [refusal] = applied.refusals.values();
  if (refusal) throw new UserError("bad_request", `In ${document.id}: ${refusal}`);
  return { document: applied.document, edits, warnings };
}
