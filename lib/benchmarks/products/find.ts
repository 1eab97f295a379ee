import { findSystem, notFound, visibleSystems } from "../../accounts/access";
import { type Viewer, VISITOR } from "../../accounts/viewer";
import { isUserError } from "../../errors";
import { groupBy } from "../../group-by";
import { db } from "../../store/client";
import type { Prisma, System } from "../../store/generated/client";
import { knownByName, knownProduct, type KnownProduct } from "./known";
import { loadProducts, type Product } from "./load";

/** A product, with those of its systems that a viewer may see. */
export interface Group extends Product {
  /** Its address. Each of its systems' opens the same page. */
  slug: string;
  systems: System[];
  /** The known product whose name an account has given to its own system. */
  namesake?: KnownProduct;
  /** Its name, as it must stand among others'. */
  title: string;
}

async function groupsOf(viewer: Viewer, which: Prisma.SystemWhereInput): Promise<Group[]> {
  const where = { AND: [visibleSystems(viewer), which] };
  const systems = await db().system.findMany({ where, orderBy: { slug: "asc" } });
  const productOf = await loadProducts();
  const slugs = new Set(systems.map(({ slug }) => slug));
  return [...groupBy(systems, (system) => productOf(system).id).values()].map((members) => {
    const product = productOf(members[0]!);
    const isAnothers = slugs.has(product.id) && !members.some(({ slug }) => slug === product.id);
    const slug = knownProduct(product.id) && !isAnothers ? product.id : members[0]!.slug;
    const isAnAccounts = !knownProduct(product.id) && members.every(({ ownerId }) => ownerId);
    const namesake = isAnAccounts ? knownByName(product.name) : undefined;
    const title = namesake ? `${product.name} (self-submitted)` : product.name;
    return { ...product, title, slug, systems: members, namesake };
  });
}

/** Every product that a visitor may see, by name. */
export async function listProducts(): Promise<Group[]> {
  const groups = await groupsOf(VISITOR, {});
  return groups.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** The product at an address, and the system of it that the address names, if it names one. */
export async function findProduct(viewer: Viewer, slug: string) {
  const named = await findSystem(viewer, slug).catch((error: unknown) => {
    if (!isUserError(error) || !knownProduct(slug)) throw error;
    return undefined;
  });
  const mayShare = [{ ownerId: null }, { productId: { not: null } }, { slug }];
  const groups = await groupsOf(viewer, { OR: mayShare });
  const product = groups.find(({ id, systems }) =>
    named ? systems.some((system) => system.id === named.id) : id === slug,
  );
  if (!product) throw notFound("system");
  return { product, named };
}

export async function isAnyPublic(systems: System[]): Promise<boolean> {
  const where = { id: { in: systems.map(({ id }) => id) }, ...visibleSystems(VISITOR) };
  return (await db().system.count({ where })) > 0;
}
