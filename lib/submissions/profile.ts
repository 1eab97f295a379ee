import { z } from "zod";
import { findSystem } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import type { Profile } from "../benchmarks/systems";
import { touchBoard } from "../benchmarks/versions";
import { flag, line, readInput } from "../input";
import { checkStamp, stampOf } from "../stamp";
import { db, type Transaction } from "../store/client";
import { link } from "./details";

const profileSchema = z.object({
  kind: line(50),
  organisation: line(100),
  link,
  reasoning: line(50),
  openWeights: z.preprocess((value) => (value === "" ? null : value), flag.nullable()),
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
    // Boards are locked before systems everywhere, and here in one order.
    const boards = await tx.benchmark.findMany({
      where: { submissions: { some: { systemId: id } } },
      select: { id: true },
      orderBy: { id: "asc" },
    });
    for (const board of boards) await touchBoard(tx, board.id);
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
