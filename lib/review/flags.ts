import { z } from "zod";
import { findBenchmark, notFound, requireAccount } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { cellKeyOf, type FlagDetail } from "../benchmarks/flag-detail";
import {
  documentsOf,
  findDocument,
  requireVersion,
  versionInReview,
  type VersionInfo,
} from "../benchmarks/versions";
import { UserError } from "../errors";
import { requireJson } from "../formats/json-text";
import type { Dispute } from "../gold/dispute";
import { paragraphs, readInput } from "../input";
import { readCells } from "../leaderboard/cells/read-cells";
import { db, newId } from "../store/client";
import { packJson } from "../store/packing";

export type FlagSource = "agreement" | "draft" | "report";

export function flagOf(version: VersionInfo, source: FlagSource, detail: FlagDetail) {
  const { document, strength } = detail.dispute;
  const cellKey = cellKeyOf(detail);
  return {
    id: newId(),
    versionId: version.id,
    document,
    cellKey,
    source,
    strength,
    detail: packJson(detail),
  };
}

const reportSchema = z.object({
  document: z.string(),
  path: z.string().min(1),
  note: paragraphs(1000).min(1, "must say what is wrong"),
});

/** Puts a gold cell in the review queue. */
export async function reportCell(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const benchmark = await findBenchmark(viewer, slug, "seeGold");
  const live = await requireVersion(benchmark);
  const version = await versionInReview(benchmark);
  const { name: by } = requireAccount(viewer);
  const { document, path, note } = readInput(reportSchema, input);
  await limitRate("reports", viewer);
  const { rows } = await readCells(viewer, slug, {
    document,
    ids: [],
    path,
    whole: true,
    offset: 0,
    limit: 1,
  });
  const cell = rows[0]?.gold;
  if (!cell) throw notFound("ground truth cell");
  const { contentKey } = await findDocument(live, document);
  if (!(await documentsOf(version)).some((each) => each.contentKey === contentKey))
    throw new UserError(
      "conflict",
      "A new version changes this document. Look again once the board has switched.",
    );
  const gold = requireJson(cell.text, path);
  const dispute: Dispute = {
    document,
    path,
    segments: cell.segments,
    kind: "wrong value",
    gold,
    agreed: gold,
    voices: [],
    of: 0,
    strength: 0,
    candidates: [{ value: gold, voices: [], citations: [] }],
  };
  await db().flag.createMany({
    data: flagOf(version, "report", {
      dispute,
      surroundings: { places: cell.places },
      report: { by, note },
    }),
    skipDuplicates: true,
  });
}
