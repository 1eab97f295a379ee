// What the public log is told of an admin's edits.
import { visibleSystems } from "../../accounts/access";
import { VISITOR } from "../../accounts/viewer";
import { newId, type Transaction } from "../../store/client";
import type { System } from "../../store/generated/client";
import type { Facts } from "./known";
import { FACT_NAMES } from "./load";

const LABELS: Record<keyof Facts, string> = {
  name: "Name",
  maker: "Maker",
  link: "Website",
  kind: "Kind",
  model: "Model",
  openWeights: "Open weights",
  releaseDate: "Release date",
};

function inWords(value: Facts[keyof Facts]): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value || "unknown";
}

export function changedFacts(before: Facts, after: Facts): string {
  const changed = FACT_NAMES.filter((name) => before[name] !== after[name]);
  return changed.map((name) => `${LABELS[name]}: ${inWords(after[name])}.`).join(" ");
}

/** It is kept with the first of the systems that is public, and not at all if none is. */
export async function recordCorrection(
  tx: Transaction,
  systems: System[],
  told: { title: string; text: string; otherId?: string },
): Promise<void> {
  const system = await tx.system.findFirst({
    where: { id: { in: systems.map(({ id }) => id) }, ...visibleSystems(VISITOR) },
    orderBy: { slug: "asc" },
  });
  if (system && told.text)
    await tx.correction.create({ data: { id: newId(), systemId: system.id, ...told } });
}
