import { z } from "zod";
import { can, findBenchmark, notFound } from "../accounts/access";
import { audit } from "../accounts/audit";
import { policyOf } from "../accounts/policy";
import type { Viewer } from "../accounts/viewer";
import { UserError } from "../errors";
import { optionalNumber, paragraphs, readInput, requiredLine } from "../input";
import { checkStamp, stampOf } from "../stamp";
import { db, type Transaction } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { readNote } from "../store/notes";
import { copyKey } from "./copies";
import { earlierTableKey } from "./reported";
import { retryHeldBack } from "./switch-version";
import { dropIfUnused } from "./systems";
import { touchBoard } from "./versions";

const settingsSchema = z.object({
  name: requiredLine(100),
  description: paragraphs(2000),
  dailyQuota: optionalNumber(z.number().int().min(0).max(100_000)),
});

export const settingsStamp = ({ name, description, dailyQuota }: Benchmark) =>
  stampOf([name, description, dailyQuota]);

export async function updateBenchmark(
  viewer: Viewer,
  slug: string,
  input: unknown,
  stamp?: string,
): Promise<void> {
  const { id } = await findBenchmark(viewer, slug, "maintain");
  const data = readInput(settingsSchema, input);
  await db().$transaction(async (tx) => {
    const before = await touchBoard(tx, id);
    checkStamp(stamp, settingsStamp(before));
    const edited = (["name", "description"] as const).filter(
      (key) => before.edited.includes(key) || data[key] !== before[key],
    );
    await tx.benchmark.update({ where: { id }, data: { ...data, edited } });
    await audit(viewer, "change settings", `${slug}: quota ${data.dailyQuota ?? "default"}`, tx);
  });
}

/** An act of its own, so that saving other settings can never open a benchmark. */
export async function setVisibility(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const benchmark = await findBenchmark(viewer, slug, "maintain");
  const { visibility } = readInput(z.object({ visibility: z.enum(["public", "members"]) }), input);
  if (!policyOf(benchmark).isContest)
    throw new UserError(
      "forbidden",
      "This benchmark stays private. An admin can list a copy of it.",
    );
  const { id } = benchmark;
  const data = { visibility, revision: { increment: 1 } };
  await db().benchmark.update({ where: { id }, data });
  await audit(viewer, visibility === "public" ? "make public" : "make members-only", slug);
}

export async function retryVersion(viewer: Viewer, slug: string): Promise<void> {
  await retryHeldBack((await findBenchmark(viewer, slug, "maintain")).id);
}

export async function deleteBenchmark(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  const benchmark = await findBenchmark(viewer, slug);
  if (!can.remove(viewer, benchmark)) throw notFound("page");
  if (await readNote(`bundled table ${slug}`))
    throw new UserError(
      "conflict",
      "A board that comes with the site cannot be deleted. Make it members-only to hide it.",
    );
  if (readInput(z.object({ confirm: z.string() }), input).confirm !== slug)
    throw new UserError("bad_request", `Type "${slug}" to delete it with all its submissions.`);
  await db().$transaction(async (tx) => {
    await dropBenchmark(tx, benchmark.id);
    await audit(viewer, "delete benchmark", slug, tx);
  });
}

export async function dropBenchmark(tx: Transaction, id: string): Promise<void> {
  const here = { some: { benchmarkId: id } };
  const systems = await tx.system.findMany({
    where: { OR: [{ submissions: here }, { reported: here }] },
    orderBy: { id: "asc" },
  });
  await tx.benchmark.deleteMany({ where: { id } });
  await tx.setting.deleteMany({ where: { key: { in: [earlierTableKey(id), copyKey(id)] } } });
  for (const system of systems) await dropIfUnused(tx, system.id);
}
