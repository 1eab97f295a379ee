import { z } from "zod";
import { requireAccount } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { fileExtension } from "../benchmarks/document-file";
import type { FlagDetail } from "../benchmarks/flag-detail";
import { runTask } from "../benchmarks/run-task";
import { versionInReview, type VersionInfo } from "../benchmarks/versions";
import { UserError } from "../errors";
import { withScratch } from "../formats/files";
import type { Dispute } from "../gold/dispute";
import { editFor, type GoldEdit } from "../gold/edits";
import { recordAround } from "../gold/paths";
import { line, readInput } from "../input";
import type { Json } from "../json/value";
import { readValue } from "../store/chunks";
import { db } from "../store/client";
import { packJson, unpackJson } from "../store/packing";
import { groupByCell, touchedCells, type ReviewCell } from "./cells";
import { showCurrentGold } from "./current-gold";
import { findReviewed } from "./find";
import { seenOf } from "./seen";
import { typedValue, typesAt } from "./typed-value";

const fraction = z.number().min(0).max(1);

export const decisionSchema = z.object({
  flag: line(50),
  choice: z.enum([
    "keep",
    "candidate",
    "value",
    "blank",
    "alternate",
    "add record",
    "remove record",
    "withdraw",
  ]),
  /** What the queue gave with the cell, or with the accepted candidate. */
  seen: line(100).optional(),
  candidate: z.number().int().min(0).optional(),
  /** JSON, or else plain text. */
  text: z.string().max(100_000).optional(),
  box: z
    .object({
      page: z.number().int().min(1),
      bbox: z.tuple([fraction, fraction, fraction, fraction]),
    })
    .optional(),
});

export type Decision = z.input<typeof decisionSchema>;

function editsOf(
  dispute: Dispute,
  { choice, candidate, text, box }: Decision,
  schema: Json,
  by: string,
): GoldEdit[] {
  const { segments } = dispute;
  const value = (place = segments) => {
    const present = place.length === segments.length ? (dispute.gold ?? dispute.agreed) : null;
    const chosen = text?.trim()
      ? typedValue(text, typesAt(schema, place), present)
      : dispute.candidates[candidate ?? -1]?.value;
    if (chosen === undefined)
      throw new UserError("bad_request", "Type a value, or choose a candidate.");
    return chosen;
  };
  const record = () => {
    const around = recordAround(segments);
    if (!around.length) throw new UserError("bad_request", "This cell is not in a list.");
    return around;
  };
  const edit = (): GoldEdit => {
    if (choice === "keep") return editFor(dispute, dispute.gold, by);
    if (choice === "blank") return editFor(dispute, null, by);
    // A missing record's index is that of another record, which must not be touched in its place.
    if (dispute.kind === "missing record") {
      if (choice === "alternate")
        throw new UserError("bad_request", "A missing record has no alternate reading.");
      return editFor(dispute, choice === "remove record" ? null : value(), by);
    }
    if (choice === "alternate") return { kind: "alternate", segments, value: value(), by };
    if (choice === "remove record") return { kind: "remove record", segments: record(), by };
    if (choice === "add record")
      return { kind: "add record", segments: record(), value: value(record()), by };
    return editFor(dispute, value(), by);
  };
  return [edit(), ...(box ? [{ kind: "box" as const, segments, ...box, by }] : [])];
}

const leftTheQueue = () =>
  new UserError(
    "conflict",
    "That cell has left the queue, since a new version settled it or the systems no longer dispute it.",
  );

/** Candidates may have changed places since the reviewer saw them. */
function asSeen(decision: Decision, detail: FlagDetail): Decision {
  const { seen } = decision;
  if (seen === undefined || seen === seenOf(detail)) return decision;
  const candidate = detail.dispute.candidates.findIndex((each) => seenOf(detail, each) === seen);
  if (candidate >= 0) return { ...decision, candidate };
  throw new UserError(
    "conflict",
    "This cell changed while you had it open, so nothing was saved. Please look at it again.",
  );
}

async function checkedEdits(
  version: VersionInfo,
  cell: ReviewCell,
  decision: Decision,
  by: string,
): Promise<GoldEdit[]> {
  const document = await db().document.findUniqueOrThrow({
    where: { versionId_name: { versionId: version.id, name: cell.document } },
  });
  const { contentKey, draftKey, pages } = document;
  const [{ detail }] = cell.flags;
  const schema = unpackJson<Json>(await readValue(document.schemaKey));
  const edits = editsOf(detail.dispute, asSeen(decision, detail), schema, by);
  const content = await readValue(draftKey ?? contentKey);
  const input = {
    content,
    rulebook: version.rulebook,
    decisions: [edits],
    pages,
    extension: fileExtension(document),
  };
  const { refusals } = await withScratch((folder) =>
    runTask("editGold", { ...input, spoolPath: `${folder}/spool` }, { lane: "pages" }),
  );
  if (refusals.size) throw new UserError("bad_request", refusals.get(0)!);
  return edits;
}

/**
 * Records one reviewer's decision on a cell, in place of any they made before, once it is known to
 * fit the gold and its schema. The gold changes only when a version is made.
 */
export async function decide(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const version = await versionInReview(await findReviewed(viewer, slug));
  const { id: reviewerId, name } = requireAccount(viewer);
  const decision = readInput(decisionSchema, input);
  const flag = await db().flag.findFirst({ where: { id: decision.flag, versionId: version.id } });
  if (!flag) throw leftTheQueue();
  const touched = await touchedCells(version, { document: flag.document });
  const cell =
    touched.find(({ flags }) => flags.some(({ id }) => id === flag.id)) ?? groupByCell([flag])[0]!;
  await showCurrentGold(version, [cell]);
  const edits =
    decision.choice === "withdraw" ? null : await checkedEdits(version, cell, decision, name);

  await db().$transaction(async (tx) => {
    // A new version may have moved the flag meanwhile, or agreement dropped it. The lock keeps both
    // away.
    const held =
      await tx.$executeRaw`SELECT FROM "Flag" WHERE id = ${flag.id} AND "versionId" = ${version.id} FOR UPDATE`;
    if (!held) throw leftTheQueue();
    const flagId = { in: cell.flags.map(({ id }) => id) };
    await tx.review.deleteMany({ where: { flagId, reviewerId } });
    if (edits)
      await tx.review.create({ data: { flagId: flag.id, reviewerId, edits: packJson(edits) } });
  });
}
