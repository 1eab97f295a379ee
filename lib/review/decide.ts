import { z } from "zod";
import { findBenchmark, notFound, requireAccount } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { schemaOf } from "../benchmarks/document-file";
import type { FlagDetail } from "../benchmarks/flag-detail";
import { runTask } from "../benchmarks/run-task";
import { versionInReview } from "../benchmarks/versions";
import { UserError } from "../errors";
import { withScratch } from "../formats/files";
import type { Dispute } from "../gold/dispute";
import { editFor, type GoldEdit } from "../gold/edits";
import { recordAround } from "../gold/paths";
import { line, readInput } from "../input";
import { canonicalJson, type Json } from "../json/value";
import { readValue } from "../store/chunks";
import { db } from "../store/client";
import type { Review } from "../store/generated/client";
import { packJson, unpackJson } from "../store/packing";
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
  ]),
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

/**
 * Records one reviewer's decision, once it is known to fit the gold. The gold changes only when a
 * version is made.
 */
export async function decide(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const version = await versionInReview(await findBenchmark(viewer, slug, "review"));
  const { id: reviewerId, name } = requireAccount(viewer);
  const decision = readInput(decisionSchema, input);
  const flag = await db().flag.findFirst({ where: { id: decision.flag, versionId: version.id } });
  if (!flag) throw notFound("flag");
  const document = await db().document.findUniqueOrThrow({
    where: { versionId_name: { versionId: version.id, name: flag.document } },
  });
  const { contentKey, draftKey, pages } = document;
  const edits = editsOf(
    unpackJson<FlagDetail>(flag.detail).dispute,
    decision,
    await schemaOf(document),
    name,
  );
  const content = await readValue(draftKey ?? contentKey);
  await withScratch((folder) =>
    runTask(
      "editGold",
      { content, rulebook: version.rulebook, edits, pages, spoolPath: `${folder}/spool` },
      { lane: "pages" },
    ),
  );

  const data = { edits: packJson(edits), createdAt: new Date() };
  await db().$transaction(async (tx) => {
    // A new version may have moved the flag meanwhile, or agreement replaced it. The lock keeps
    // both away.
    const held =
      await tx.$executeRaw`SELECT FROM "Flag" WHERE id = ${flag.id} AND "versionId" = ${version.id} FOR UPDATE`;
    if (!held) throw new UserError("conflict", "The queue has changed meanwhile. Reload it.");
    await tx.review.upsert({
      where: { flagId_reviewerId: { flagId: flag.id, reviewerId } },
      create: { flagId: flag.id, reviewerId, ...data },
      update: data,
    });
  });
}

/**
 * What a flag's reviewers have settled on, or nothing if there are none or they disagree. Boxes
 * drawn by hand never agree exactly, so they do not count.
 */
export function settledEdits(reviews: Pick<Review, "edits">[]): GoldEdit[] | undefined {
  const each = reviews.map(({ edits }) => unpackJson<GoldEdit[]>(edits));
  const outcomes = new Set(
    each.map(([edit]) =>
      canonicalJson([edit!.kind, edit!.segments, "value" in edit! ? edit.value : null]),
    ),
  );
  if (outcomes.size !== 1) return undefined;
  const by = each.map(([edit]) => edit!.by).join(" and ");
  return (each.find((edits) => edits.length > 1) ?? each[0]!).map((edit) => ({ ...edit, by }));
}
