import { UserError } from "../errors";
import type { RulebookName } from "../scoring";

export function requireDeclared(rulebook: RulebookName | undefined): void {
  if (rulebook !== "declared")
    throw new UserError(
      "conflict",
      "Only a benchmark under the declared scoring rules can have a judge.",
    );
}

/**
 * Refuses a judge that could not be asked: a name that is none, or a provider whose key is not set.
 */
export async function checkJudge(name: string, rulebook: RulebookName): Promise<void> {
  requireDeclared(rulebook);
  const { openModel } = await import("../extractors/models/providers");
  await openModel(name);
}
