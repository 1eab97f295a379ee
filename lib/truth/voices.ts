// Which runs have a say on the ground truth, and how much.
import { policyOf } from "../accounts/policy";
import { readGroups } from "../accounts/teams/circles";
import { systemKeyOf } from "../formats/names/system-names";
import { db } from "../store/client";
import type { Benchmark, Submission, Upload } from "../store/generated/client";

const MAX_VOICES = { accounts: 15, makers: 40 };

/** A name that starts with one of these does not say who made it. */
const NO_MAKER = /^(systems?|vendors?|models?|runs?|outputs?|results?|tools?|tests?|the|our|my)$/;

export interface Voice {
  id: string;
  name: string;
  /** The runs of one maker share one vote. */
  maker: string;
  weight: number;
  upload: Upload;
}

/** Names that start alike, such as one vendor's tiers, are likely to share their mistakes. */
function familyOf(system: string): string {
  const [word] = /^\p{L}+/u.exec(system.toLowerCase()) ?? [];
  return word && !NO_MAKER.test(word) ? word : systemKeyOf(system);
}

/** Each run's maker, where two that share a family or an organisation have the same. */
function makersOf(runs: Submission[]): string[] {
  const makers = runs.map(({ system }) => familyOf(system));
  const byOrganisation = new Map<string, number>();
  runs.forEach(({ organisation }, at) => {
    const key = systemKeyOf(organisation);
    if (!key) return;
    if (!byOrganisation.has(key)) byOrganisation.set(key, at);
    const from = makers[at];
    const to = makers[byOrganisation.get(key)!]!;
    for (const [other, maker] of makers.entries()) if (maker === from) makers[other] = to;
  });
  return makers;
}

/** Every system on the board speaks, whoever uploaded it. */
async function byMaker(benchmarkId: string): Promise<Voice[]> {
  const runs = await db().submission.findMany({
    where: { benchmarkId, onBoard: true },
    include: { upload: true },
    orderBy: { createdAt: "desc" },
    take: MAX_VOICES.makers,
  });
  const makers = makersOf(runs);
  return runs.map(({ id, system, upload }, at) => {
    const maker = makers[at]!;
    const weight = 1 / makers.filter((each) => each === maker).length;
    return { id, name: system, maker, weight, upload };
  });
}

/**
 * Runs of one account or one system are one voice: its newest. A team and its members are one
 * account, and so is a family of published outputs. Private runs count only if their owners allow it.
 */
async function byAccount(benchmarkId: string): Promise<Voice[]> {
  const runs = await db().submission.findMany({
    where: {
      benchmarkId,
      OR: [{ visibility: "public" }, { visibility: { not: "blocked" }, sharesAnswers: true }],
    },
    orderBy: { createdAt: "desc" },
  });
  const groupOf = await readGroups();
  const heard = new Set<string>();
  const voices: Voice[] = [];
  for (const { id, source, system, systemId, ownerId, visibility, uploadId } of runs) {
    const maker = source ? familyOf(system) : `account ${ownerId && groupOf(ownerId)}`;
    const isNew = !heard.has(maker) && !heard.has(systemId);
    heard.add(maker).add(systemId);
    if (!isNew || voices.length === MAX_VOICES.accounts) continue;
    const name = visibility === "public" ? system : `Private run ${voices.length + 1}`;
    const upload = await db().upload.findUniqueOrThrow({ where: { id: uploadId } });
    voices.push({ id, name, maker, weight: 1, upload });
  }
  return voices;
}

export function voicesOf(
  benchmark: Pick<Benchmark, "id" | "ownerId" | "hidden">,
): Promise<Voice[]> {
  return policyOf(benchmark).independent === "makers"
    ? byMaker(benchmark.id)
    : byAccount(benchmark.id);
}
