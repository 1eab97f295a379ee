import { z } from "zod";
import { findSystem } from "../accounts/access";
import { touchBoards } from "../accounts/teams/find";
import type { Viewer } from "../accounts/viewer";
import type { Profile } from "../benchmarks/systems";
import { line, link, optionalFlag, readInput } from "../input";
import { checkStamp, stampOf } from "../stamp";
import { db, type Transaction } from "../store/client";
import type { Benchmark, Submission } from "../store/generated/client";
import { groupOf } from "./repeats";

const profileSchema = z.object({
  kind: line(50),
  organisation: line(100),
  link,
  reasoning: line(50),
  openWeights: optionalFlag,
}) satisfies z.ZodType<Profile>;

/** Of all that saving a profile overwrites: the system's own values, and those of its runs. */
export async function profileStamp(id: string, tx: Transaction = db()): Promise<string> {
  const select = { organisation: true, link: true } as const;
  const stored = await tx.system.findUnique({
    where: { id },
    select: {
      ...select,
      kind: true,
      reasoning: true,
      openWeights: true,
      submissions: { select: { ...select, category: true }, orderBy: { id: "asc" } },
    },
  });
  return stampOf([stored]);
}

/**
 * An owner's edit of a system, written through to its runs. A changed claim is no longer verified.
 */
export async function editProfile(
  viewer: Viewer,
  slug: string,
  input: unknown,
  stamp?: string,
): Promise<void> {
  const { id } = await findSystem(viewer, slug, "edit");
  const profile = readInput(profileSchema, input);
  await db().$transaction(async (tx) => {
    // Boards are locked before systems everywhere.
    await touchBoards(tx, { submissions: { some: { systemId: id } } });
    checkStamp(stamp, await profileStamp(id, tx));

    const { kind: category, organisation, link, reasoning, openWeights } = profile;
    const claims = { category, organisation, link };
    const isSameSetUp = (await tx.system.count({ where: { id, reasoning, openWeights } })) > 0;
    await tx.system.updateMany({ where: { id }, data: profile });
    await tx.submission.updateMany({
      where: { systemId: id, ...(isSameSetUp && { NOT: { AND: claims } }) },
      data: { ...claims, verified: false },
    });
  });
}

const FROM_A_RUN = { kind: "category", organisation: "organisation", link: "link" } as const;

/**
 * Carries an edit of a run over to its system. The run that stands on a public board speaks for it.
 * Any other can only take back what no other public run states.
 */
export async function updateProfile(
  tx: Transaction,
  before: Submission,
  run: Submission,
  benchmark: Benchmark,
) {
  const { systemId: id } = run;
  if (!run.ownerId || id !== before.systemId) return;
  const stands =
    benchmark.visibility === "public" && (await groupOf(tx, run, { onBoard: true })).length > 0;
  for (const [key, claim] of Object.entries(FROM_A_RUN)) {
    if (run[claim] === before[claim]) continue;
    const stated = { [claim]: before[claim], visibility: "public" as const };
    const where = stands ? { id } : { id, [key]: before[claim], submissions: { none: stated } };
    await tx.system.updateMany({ where, data: { [key]: stands ? run[claim] : "" } });
  }
}
