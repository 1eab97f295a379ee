import type { Transaction } from "../../store/client";
import { KNOWN_PRODUCTS } from "./known";

/** What an admin recorded of a product goes with its last system, unless the site bundles it. */
export async function dropUnusedProducts(tx: Transaction): Promise<void> {
  const bundled = KNOWN_PRODUCTS.map(({ id }) => id);
  await tx.product.deleteMany({ where: { id: { notIn: bundled }, systems: { none: {} } } });
}
