import { slugOf, systemKeyOf } from "../formats/names/system-names";
import { newId, type Transaction } from "../store/client";
import type { System } from "../store/generated/client";
import { dropUnusedProducts } from "./products/unused";

export type Profile = Pick<System, "kind" | "organisation" | "link" | "reasoning" | "openWeights">;

type Wanted = Pick<System, "name" | "ownerId"> & Partial<Pick<System, "pipeline"> & Profile>;

/**
 * An owner's system of a name, made if need be. An account's gets a random ending in its address,
 * so that no address tells that a private system exists. The site's own have plain ones.
 */
export async function ensureSystem(tx: Transaction, wanted: Wanted): Promise<System> {
  const { name, ownerId, pipeline } = wanted;
  const key = systemKeyOf(name);
  const find = async () =>
    (pipeline ? await tx.system.findUnique({ where: { pipeline } }) : null) ??
    tx.system.findFirst({
      where: { ownerId, key, ...(pipeline && { pipeline: null }) },
      orderBy: { slug: "asc" },
    });
  const id = newId();
  const team = ownerId && (await tx.team.findFirst({ where: { id: ownerId, verified: true } }));
  const verifiedName = team ? team.name : null;
  const plain = slugOf(name) || "system";
  // A pipeline such as "docubench/gpt" names its board, which tells two of one name apart.
  const board = pipeline?.includes("/") ? slugOf(pipeline.split("/")[0]!) : "";
  const readable = ownerId ? [] : [plain, ...(board ? [slugOf(`${plain} ${board}`)] : [])];
  for (const slug of [...readable, `${plain}-${id.slice(0, 8)}`]) {
    const found = await find();
    if (found) return found;
    await tx.system.createMany({
      data: { ...wanted, id, key, slug, verifiedName },
      skipDuplicates: true,
    });
  }
  return (await find())!;
}

/**
 * Removes a system that has neither a run nor reported figures left. A published one that an admin
 * has grouped stays, unseen, in case a later table has it again.
 */
export async function dropIfUnused(tx: Transaction, systemId: string): Promise<void> {
  // The lock comes first, on its own. A lone DELETE would wait for a run being added, and then
  // cascade to it.
  await tx.$executeRaw`SELECT FROM "System" WHERE id = ${systemId} FOR UPDATE`;
  const { count } = await tx.system.deleteMany({
    where: {
      id: systemId,
      submissions: { none: {} },
      reported: { none: {} },
      OR: [{ productId: null }, { ownerId: { not: null } }],
    },
  });
  if (count) await dropUnusedProducts(tx);
}
