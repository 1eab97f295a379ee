import { fieldSetsOf } from "../../benchmarks/field-sets";
import { plural } from "../../display";
import { UserError } from "../../errors";
import { loose } from "../../formats/disk/paths";
import { kindIn } from "../../formats/names/tags";
import type { Planning, RequestOf, Revision } from "../types";

/**
 * Documents that join a kind take its fields. Those that start a new one keep their own, which can
 * then be edited apart from the others'.
 */
export async function sortDocuments(
  { benchmark, documents }: Planning,
  request: RequestOf<"sorting">,
): Promise<Revision> {
  const sets = await fieldSetsOf(benchmark, documents);
  const set = sets.find((each) => loose(each.kind) === loose(request.to));
  const kind = set?.kind ?? request.to;
  const wanted = new Set(request.documents);
  const found = documents.filter(({ name }) => wanted.has(name));
  if (!found.length) throw new UserError("not_found", "There is no such document any more.");

  const moved = found.filter(({ tags }) => kindIn(tags) !== kind);
  const schemaOf = (own: string) => (set?.schemaKeys ? set.schemaKey : own);
  const unfit = moved.filter(
    ({ hasGold, schemaKey }) => hasGold && schemaOf(schemaKey) !== schemaKey,
  );
  const text = `mark ${plural(moved.length, "document")} as “${kind}”`;
  return {
    note: `Marked as ${kind}`,
    edits: new Map(
      moved.map(({ name, schemaKey }) => [name, { schemaKey: schemaOf(schemaKey), kind }]),
    ),
    effects: moved.length ? [text] : [],
    warnings: unfit.length
      ? [
          `${plural(unfit.length, "document has", "documents have")} ground truth for other fields. Only its values for the fields of “${kind}” will be scored.`,
        ]
      : [],
  };
}
