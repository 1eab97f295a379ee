import { z } from "zod";
import { findBenchmark, notFound, requireAccount } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { readValue } from "../db/chunks";
import { db } from "../db/client";
import type { Review } from "../db/generated/client";
import { UserError } from "../errors";
import { withScratch } from "../formats/files";
import { parseJson } from "../formats/json-text";
import { checkShape } from "../formats/limits";
import { packJson, unpackJson } from "../formats/packing";
import type { Dispute } from "../gold/dispute";
import { editFor, type GoldEdit } from "../gold/edits";
import { readInput } from "../input";
import { inSandbox } from "../sandbox/pool";
import { canonicalJson, type Json } from "../scoring/json";
import type { FlagDetail } from "./flags";
import { requireVersion } from "./versions";

const fraction = z.number().min(0).max(1);

export const decisionSchema = z.object({
  flag: z.string().max(50),
  choice: z.enum(["keep", "candidate", "value", "blank", "alternate", "add record", "remove record"]),
  candidate: z.number().int().min(0).optional(),
  /** JSON, or else plain text. */
  text: z.string().max(100_000).optional(),
  box: z.object({ page: z.number().int().min(1), bbox: z.tuple([fraction, fraction, fraction, fraction]) }).optional(),
});

export type Decision = z.input<typeof decisionSchema>;

/** Where the cell holds text, what is typed stays text unless it is quoted: a postcode must not become a number. */
function typedValue(text: string, { gold, agreed }: Dispute, asRecord: boolean): Json {
  const parsed = parseJson(text, "The value");
  if (parsed.broken && /^\s*[[{]/.test(text))
    throw new UserError("bad_request", `The value starts like JSON, but ${parsed.broken.detail}.`);
  if (parsed.broken) return text;
  checkShape(parsed.value, "The value");
  const holdsText = !asRecord && typeof (gold ?? agreed) === "string";
  return holdsText && typeof parsed.value !== "string" ? text : parsed.value;
}

function editsOf(dispute: Dispute, { choice, candidate, text, box }: Decision, by: string): GoldEdit[] {
  const { segments } = dispute;
  const value = () => {
    const chosen = text?.trim()
      ? typedValue(text, dispute, choice === "add record")
      : dispute.candidates[candidate ?? -1]?.value;
    if (chosen === undefined) throw new UserError("bad_request", "Type a value, or choose a candidate.");
    return chosen;
  };
  const record = () => {
    const depth = segments.findLastIndex((segment) => typeof segment === "number");
    if (depth < 0) throw new UserError("bad_request", "This cell is not in a list.");
    return segments.slice(0, depth + 1);
  };
  const edit = (): GoldEdit => {
    if (choice === "keep") return editFor(dispute, dispute.gold, by);
    if (choice === "blank") return editFor(dispute, null, by);
    if (choice === "alternate") return { kind: "alternate", segments, value: value(), by };
    if (choice === "remove record") return { kind: "remove record", segments: record(), by };
    if (choice === "add record") return { kind: "add record", segments: record(), value: value(), by };
    return editFor(dispute, value(), by);
  };
  return [edit(), ...(box ? [{ kind: "box" as const, segments, ...box, by }] : [])];
}

/** Records one reviewer's decision, once it is known to fit the gold. The gold changes only when a version is made. */
export async function decide(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const version = await requireVersion(await findBenchmark(viewer, slug, "review"));
  const { id: reviewerId, name } = requireAccount(viewer);
  const decision = readInput(decisionSchema, input);
  const flag = await db().flag.findFirst({ where: { id: decision.flag, versionId: version.id } });
  if (!flag) throw notFound("flag");
  const edits = editsOf(unpackJson<FlagDetail>(flag.detail).dispute, decision, name);

  const { contentKey, draftKey, pages } = await db().document.findUniqueOrThrow({
    where: { versionId_name: { versionId: version.id, name: flag.document } },
  });
  const content = await readValue(draftKey ?? contentKey);
  await withScratch((folder) =>
    inSandbox(
      "editGold",
      { content, rules: version.rules, edits, pages, spoolPath: `${folder}/spool` },
      { lane: "pages" },
    ),
  );

  const data = { edits: packJson(edits), createdAt: new Date() };
  await db().review.upsert({
    where: { flagId_reviewerId: { flagId: flag.id, reviewerId } },
    create: { flagId: flag.id, reviewerId, ...data },
    update: data,
  });
}

/** What a flag's reviewers have settled on, or nothing if there are none or they disagree. Boxes drawn by hand never agree exactly, so they do not count. */
export function settledEdits(reviews: Pick<Review, "edits">[]): GoldEdit[] | undefined {
  const each = reviews.map(({ edits }) => unpackJson<GoldEdit[]>(edits));
  const outcomes = new Set(
    each.map(([edit]) => canonicalJson([edit!.kind, edit!.segments, "value" in edit! ? edit.value : null])),
  );
  if (outcomes.size !== 1) return undefined;
  const by = each.map(([edit]) => edit!.by).join(" and ");
  return (each.find((edits) => edits.length > 1) ?? each[0]!).map((edit) => ({ ...edit, by }));
}
