// An admin corrects a product's facts, and says which systems are one product.
import { z } from "zod";
import { findSystem, requireAdmin } from "../../accounts/access";
import { audit } from "../../accounts/audit";
import { touchBoards } from "../../accounts/teams/find";
import { type Viewer, VISITOR } from "../../accounts/viewer";
import { line, link, optionalFlag, readInput, requiredLine } from "../../input";
import { checkStamp, stampOf } from "../../stamp";
import { db, newId, type Transaction } from "../../store/client";
import type { System } from "../../store/generated/client";
import { changedFacts, recordCorrection } from "./corrections";
import { findProduct } from "./find";
import { knownProduct, knownProductOf, type Facts } from "./known";
import { FACT_NAMES, factsOf, loadProducts } from "./load";
import { dropUnusedProducts } from "./unused";

const factsSchema = z.object({
  name: requiredLine(100),
  maker: line(100),
  link,
  kind: line(50),
  model: line(100),
  openWeights: optionalFlag,
  releaseDate: line(10).refine(
    (text) => !text || z.iso.date().safeParse(text).success,
    "must be a date such as 2026-05-19",
  ),
}) satisfies z.ZodType<Facts>;

export const factsStamp = (facts: Facts) => stampOf([factsOf(facts)]);

/** Boards show their systems' facts, so each that has one of these is locked and read anew. */
function touchBoardsOf(tx: Transaction, systems: System[]) {
  const some = { systemId: { in: systems.map(({ id }) => id) } };
  return touchBoards(tx, { OR: [{ reported: { some } }, { submissions: { some } }] });
}

async function currentProduct(tx: Transaction, { id }: System) {
  const system = await tx.system.findUniqueOrThrow({ where: { id } });
  return (await loadProducts(tx))(system);
}

/** Of a bundled product only what differs is kept, so that the rest follows later releases. */
async function store(tx: Transaction, id: string, facts: Facts): Promise<void> {
  const known = knownProduct(id);
  const edited = FACT_NAMES.filter((name) => !known || known[name] !== facts[name]);
  const data = { ...factsOf(facts), edited };
  await tx.product.upsert({ where: { id }, create: { id, ...data }, update: data });
}

/** Records a system's product with these facts, and returns its id. */
async function record(tx: Transaction, system: System, productId: string, facts: Facts) {
  const isAlone = productId === system.id;
  const id = isAlone ? newId() : productId;
  await store(tx, id, facts);
  if (isAlone) await tx.system.update({ where: { id: system.id }, data: { productId: id } });
  return id;
}

export async function editProduct(viewer: Viewer, slug: string, input: unknown, stamp?: string) {
  requireAdmin(viewer);
  const { systems } = (await findProduct(viewer, slug)).product;
  const facts = readInput(factsSchema, input);
  await db().$transaction(async (tx) => {
    await touchBoardsOf(tx, systems);
    const product = await currentProduct(tx, systems[0]!);
    checkStamp(stamp, factsStamp(product));
    await record(tx, systems[0]!, product.id, facts);
    const title = `The facts of ${facts.name} were corrected`;
    await recordCorrection(tx, systems, { title, text: changedFacts(product, facts) });
    await audit(viewer, "edit system", facts.name, tx);
  });
}

/** Puts a system into the public product at an address. */
export async function groupSystem(viewer: Viewer, slug: string, input: unknown): Promise<void> {
  requireAdmin(viewer);
  const system = await findSystem(viewer, slug);
  const { product: address } = readInput(z.object({ product: requiredLine(60) }), input);
  const { systems } = (await findProduct(VISITOR, address)).product;
  await db().$transaction(async (tx) => {
    await touchBoardsOf(tx, [system, ...systems]);
    const product = await currentProduct(tx, systems[0]!);
    const isRecorded = await tx.product.count({ where: { id: product.id } });
    const productId = isRecorded ? product.id : await record(tx, systems[0]!, product.id, product);
    await tx.system.update({ where: { id: system.id }, data: { productId } });
    await dropUnusedProducts(tx);
    await recordCorrection(tx, [system], {
      title: `${system.name} was grouped with ${product.name}`,
      text: "Its results now count for that product.",
      otherId: systems[0]!.id,
    });
    await audit(viewer, "group system", `${system.name} with ${product.name}`, tx);
  });
}

/** Makes a system a product of its own. */
export async function ungroupSystem(viewer: Viewer, slug: string): Promise<void> {
  requireAdmin(viewer);
  const system = await findSystem(viewer, slug);
  await db().$transaction(async (tx) => {
    await touchBoardsOf(tx, [system]);
    const known = knownProductOf(system);
    // Without a record of its own, a bundled system would go back to its bundled product.
    if (known) await record(tx, system, system.id, { ...known, name: system.name });
    else await tx.system.update({ where: { id: system.id }, data: { productId: null } });
    await dropUnusedProducts(tx);
    await recordCorrection(tx, [system], {
      title: `${system.name} became a product of its own`,
      text: "Its results count for no other.",
    });
    await audit(viewer, "ungroup system", system.name, tx);
  });
}
