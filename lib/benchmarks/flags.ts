import { z } from "zod";
import { findBenchmark, notFound, requireAccount } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { db, newId } from "../db/client";
import { digestOf } from "../formats/benchmark/read";
import { requireJson } from "../formats/json-text";
import { packJson } from "../formats/packing";
import type { Dispute } from "../gold/dispute";
import { paragraphs, readInput } from "../input";
import { readCells } from "../leaderboard/cells";
import { canonicalJson } from "../scoring/json";
import { requireVersion, type VersionInfo } from "./versions";

export type FlagSource = "agreement" | "draft" | "report";

export interface FlagDetail {
  dispute: Dispute;
  report?: { by: string; note: string };
}

export function flagOf(version: VersionInfo, source: FlagSource, detail: FlagDetail) {
  const { document, segments, kind, agreed, strength } = detail.dispute;
  // Several missing records may belong at one place, and several people may report one cell.
  const cellKey = digestOf([
    canonicalJson([segments, kind, kind === "missing record" ? agreed : null, detail.report?.by ?? null]),
  ]);
  return { id: newId(), versionId: version.id, document, cellKey, source, strength, detail: packJson(detail) };
}

const reportSchema = z.object({
  document: z.string(),
  path: z.string().min(1),
  note: paragraphs(1000).min(1, "must say what is wrong"),
});

/** Puts a gold cell in the review queue. */
export async function reportCell(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const version = await requireVersion(await findBenchmark(viewer, slug, "seeGold"));
  const { name: by } = requireAccount(viewer);
  const { document, path, note } = readInput(reportSchema, input);
  await limitRate("reports", viewer);
  const { rows } = await readCells(viewer, slug, {
    document,
    ids: [],
    search: path,
    whole: true,
    offset: 0,
    limit: 200,
  });
  const cell = rows.find((row) => row.path === path)?.gold;
  if (!cell) throw notFound("gold cell");
  const gold = requireJson(cell.text, path);
  const candidates = [
    { value: gold, voices: [], citations: cell.places.map(({ page, bbox }) => ({ at: [], page, bbox })) },
  ];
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
    candidates,
  };
  await db().flag.createMany({
    data: flagOf(version, "report", { dispute, report: { by, note } }),
    skipDuplicates: true,
  });
}
