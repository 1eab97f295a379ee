// What an import would do to a benchmark that is already there.
import { plural } from "../display";
import { UserError } from "../errors";
import type { RulebookName } from "../scoring";
import { readValue } from "../store/chunks";
import { db } from "../store/client";
import type { Benchmark } from "../store/generated/client";
import { runTask } from "./run-task";
import type { PreparedDocument } from "./tasks/prepare-benchmark";
import { documentsOf, type VersionInfo } from "./versions";

/** An import that was stopped so that someone can agree to what it would change. */
export class NeedsConsent extends UserError {
  constructor(
    message: string,
    readonly versionId: string,
  ) {
    super("conflict", message);
  }
}

interface Incoming {
  documents: PreparedDocument[];
  rulebook: RulebookName;
  timeLimitSeconds: number | null;
  hidden: boolean;
}

/**
 * `corrects` says that it only adds documents, or changes the ground truth, schemas or tags of
 * those that are there.
 */
export async function describeReplacement(
  benchmark: Benchmark,
  version: VersionInfo,
  incoming: Incoming,
) {
  const before = new Map((await documentsOf(version)).map((each) => [each.name, each]));
  const kept = incoming.documents.filter(({ name }) => before.has(name));
  const isSwapped = ({ name, fileKey }: PreparedDocument) =>
    !!before.get(name)!.fileKey && before.get(name)!.fileKey !== fileKey;
  const differs = ({ name, contentKey, fileKey, pages }: PreparedDocument) => {
    const was = before.get(name)!;
    return was.contentKey !== contentKey || was.fileKey !== fileKey || was.pages !== pages;
  };
  const counted = (verb: string, amount: number, noun = "document") =>
    amount > 0 && `${verb} ${plural(amount, noun)}`;
  const grave = [
    counted("remove", before.size - kept.length),
    counted("replace or drop the file of", kept.filter(isSwapped).length),
    counted(
      "take away the ground truth of",
      kept.filter(({ name, hasGold }) => !hasGold && before.get(name)!.position !== null).length,
    ),
    incoming.rulebook !== version.rulebook && `change the scoring rules to ${incoming.rulebook}`,
    incoming.hidden && !benchmark.hidden && "hide its answers for good",
  ].filter(Boolean);
  const mild = [
    counted("add", incoming.documents.length - kept.length),
    counted("change", kept.filter((each) => differs(each) && !isSwapped(each)).length),
    incoming.timeLimitSeconds !== version.timeLimitSeconds && "change the time limit",
  ].filter(Boolean);
  const changes = [...grave, ...mild] as string[];
  const runs = await db().submission.count({ where: { benchmarkId: benchmark.id } });
  const rescored = runs ? ` Its ${plural(runs, "run")} would be scored again.` : "";
  const listed = new Intl.ListFormat("en-GB").format(changes);
  return {
    changes,
    corrects: !grave.length,
    sentence: `"${benchmark.slug}" is already the address of ${benchmark.name}. This import would ${listed}.${rescored}`,
  };
}

/**
 * A source knows nothing of the corrections that were made here, so importing it again would undo
 * them.
 */
export async function refuseToUndoReviews(
  version: VersionInfo,
  documents: PreparedDocument[],
): Promise<void> {
  const fresh = new Map(documents.map(({ name, contentKey }) => [name, contentKey]));
  const reviewed = async (key: string | undefined) =>
    key ? runTask("countReviewed", await readValue(key)) : 0;
  const undone: string[] = [];
  for (const { name, contentKey } of await documentsOf(version)) {
    const count = fresh.get(name) === contentKey ? 0 : await reviewed(contentKey);
    if (count && count > (await reviewed(fresh.get(name)))) undone.push(name);
  }
  if (undone.length)
    throw new UserError(
      "conflict",
      `This import would undo ground truth that was verified or drafted here, in ${plural(undone.length, "document")} such as ${undone[0]}. ` +
        "To keep it, export this version's files and change those. To go ahead, choose to discard reviews (--discard-reviews).",
    );
}
