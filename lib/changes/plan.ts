// The one way to work out a change. It writes nothing that anyone can see.
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { policyOf } from "../accounts/policy";
import { waitingFieldsOf } from "../benchmarks/field-sets";
import { questionListsOf, type ListInfo } from "../benchmarks/open-questions";
import { publicBoard } from "../benchmarks/published/boards";
import type { PreparedDocument } from "../benchmarks/tasks/prepare-benchmark";
import { documentsOf, newestVersion, type DocumentInfo } from "../benchmarks/versions";
import { withScratch, type SourceFile } from "../formats/disk/files";
import { kindIn, withKind } from "../formats/names/tags";
import type { JobContext } from "../jobs/handler";
import { writeChunks } from "../store/chunks";
import { db, newId } from "../store/client";
import { summaryFormat } from "../store/formats";
import type { Benchmark } from "../store/generated/client";
import { ownPrefix } from "../store/keys";
import { unspool } from "../store/spool";
import { activityOf } from "../truth/flags";
import { benchmarkStamp, runsStamp } from "./basis";
import { newConventions, SETTLING_KINDS, settleStored } from "./conventions";
import { revisionOf } from "./kinds";
import { planVersion, withWritten } from "./plan-version";
import { previewOf } from "./preview";
import { previewRanking } from "./ranking";
import { reviseDocuments } from "./revise-documents";
import type { Revised } from "./tasks/revise-document";
import type { ChangeRequest, Plan, Planning, Revision } from "./types";

export interface Asked {
  /** That of the change, if it is stored. A benchmark that it makes takes the same. */
  id?: string;
  slug: string;
  request: ChangeRequest;
  by: { id: string; name: string };
  isShown: boolean;
  files(scratch: string): Promise<SourceFile[]>;
  step: JobContext["step"];
}

function newBenchmark({ id = newId(), slug, request, by }: Asked): Benchmark {
  const isOwn = request.kind === "documents";
  return {
    id,
    slug,
    name: publicBoard(slug)?.name ?? slug,
    description: "",
    licence: null,
    citation: null,
    rulebook: "declared",
    labels: {},
    visibility: isOwn ? "members" : "public",
    hidden: false,
    screened: true,
    dailyQuota: null,
    rankBy: "valueF1",
    edited: [],
    ownerId: isOwn ? by.id : null,
    teamId: null,
    drafts: false,
    waitingFields: [],
    needsComparing: false,
    revision: 0,
    createdAt: new Date(),
  };
}

async function startPlanning(asked: Asked, scratch: string): Promise<Planning> {
  const existing = await db().benchmark.findUnique({ where: { slug: asked.slug } });
  const benchmark = existing ?? newBenchmark(asked);
  const version = await newestVersion(benchmark.id);
  const keyPrefix = benchmark.ownerId ? ownPrefix(benchmark.id) : "";
  const owner = existing ? { benchmarkId: existing.id } : { changeId: asked.id };
  return {
    benchmark,
    isNew: !existing,
    version,
    documents: version ? await documentsOf(version) : [],
    by: asked.by.name,
    isShown: asked.isShown,
    files: () => asked.files(scratch),
    step: asked.step,
    scratch,
    spool: () => ({ spoolPath: join(scratch, `spool-${newId()}`), keyPrefix }),
    async store(spoolPath, values) {
      await writeChunks(unspool(spoolPath, values), keyPrefix ? owner : {});
      await rm(spoolPath, { force: true });
    },
  };
}

function asRevised({ documents }: Planning, revision: Revision): DocumentInfo[] {
  const removed = new Set(revision.removed);
  const kept = documents
    .filter(({ name }) => !removed.has(name))
    .map((each) => {
      const { schemaKey = each.schemaKey, kind } = revision.edits?.get(each.name) ?? {};
      return {
        ...each,
        schemaKey,
        tags: kind === undefined ? each.tags : withKind(each.tags, kind),
      };
    });
  return withWritten(kept, revision.written ?? []);
}

/** A revision and its documents, once their conventions are settled. It tells of any that is new. */
async function withConventions(
  planning: Planning,
  revision: Revision,
  isFrozen: (name: string) => boolean,
) {
  const documents = asRevised(planning, revision);
  const whole = new Set(revision.written?.map(({ name }) => name));
  const isOpen = ({ name }: DocumentInfo) => !whole.has(name) && !isFrozen(name);
  const settled = documents.some(isOpen) && (await settleStored(planning, documents, isOpen));
  if (!settled) return { revision, documents };
  const note = `${revision.note}. ${settled.notice}`;
  return { revision: { ...revision, note, scoresAlike: false }, documents: settled.documents };
}

function listsBy(
  { removed = [] }: Revision,
  revised: Map<string, Revised>,
  lists: Map<string, ListInfo>,
) {
  const planned: Plan["lists"] = new Map();
  for (const name of removed) planned.set(name, null);
  for (const [name, { list }] of revised)
    if (list) planned.set(name, { ...list, summary: summaryFormat.pack(list.summary) });
    else if (list === null && lists.has(name)) planned.set(name, null);
  return planned;
}

/** A kind's fields wait in the benchmark's row only for as long as no document has them. */
function stillWaiting({ benchmark }: Planning, revision: Revision, documents: DocumentInfo[]) {
  const kinds = new Set(documents.map(({ tags }) => kindIn(tags)));
  const waiting = revision.waitingFields ?? waitingFieldsOf(benchmark);
  return waiting.filter(({ kind }) => (kind ? !kinds.has(kind) : !kinds.size));
}

function flagChangesOf(revised: Revised[]): Plan["flags"] {
  return {
    closed: revised.flatMap(({ flags }) => flags.closed),
    overtaken: revised.flatMap(({ flags }) => flags.overtaken),
    moved: revised.flatMap(({ flags }) => flags.moved),
    added: revised.flatMap(({ flags }) => flags.added),
  };
}

/** The documents in which a report or a decision that comes meanwhile would name the wrong place. */
function movedDocuments(
  revised: Map<string, Revised>,
  written: PreparedDocument[],
  lists: Map<string, ListInfo>,
): string[] {
  const rewritten = new Set(written.map(({ name }) => name));
  return [...revised].flatMap(([name, { list, flags }]) => {
    const replacesDraft = list !== undefined && !!lists.get(name)?.draftKey;
    return rewritten.has(name) || flags.closed.length || replacesDraft ? name : [];
  });
}

/** Hidden answers allow no figure but the board's own, and a judge would have to be paid. */
function showsRanking({ benchmark, isNew, isShown, version }: Planning, { kind }: ChangeRequest) {
  return (
    isShown && !isNew && policyOf(benchmark).showsDetail && !version?.judge && kind !== "table"
  );
}

async function planWith(planning: Planning, request: ChangeRequest, stamp: string): Promise<Plan> {
  const { benchmark, isNew, version } = planning;
  const asked = await revisionOf(planning, request);
  const runs = await runsStamp(benchmark.id);
  const activity = await activityOf(benchmark.id);
  const lists = await questionListsOf(benchmark);

  const rulebook = asked.rulebook ?? version?.rulebook ?? "declared";
  const settles = rulebook === "declared" && SETTLING_KINDS.includes(request.kind);
  // Decisions on a draft that is not scored would be lost with any edit of its document.
  const isFrozen = (name: string) => !!lists.get(name)?.draftKey && !!activity.get(name)?.decided;
  const { revision, documents } = settles
    ? await withConventions(planning, asked, isFrozen)
    : { revision: asked, documents: asRevised(planning, asked) };
  const contents = { rulebook, documents: revision.erases ? planning.documents : documents };
  const ranking = showsRanking(planning, request)
    ? await previewRanking(benchmark, contents, revision.scoresAlike)
    : undefined;
  const work = { documents, contents, lists, activity, ranking };
  const { revised, compared } = await reviseDocuments(planning, revision, work);

  const planned = planVersion(planning, revision, revised, documents);
  const all = [...revised.values()];
  const written = planned?.written ?? [];
  const moved = movedDocuments(revised, written, lists);
  const { scoresDrafts } = policyOf(benchmark);
  const scored = withWritten(documents, written).flatMap(({ name, hasGold }) => {
    const { list = lists.get(name), results: fresh } = revised.get(name) ?? {};
    return hasGold ? { name, fresh, summary: scoresDrafts ? list?.summary : undefined } : [];
  });
  const ranked =
    planned && scored.length ? ranking?.rank(scored, planned.timeLimitSeconds) : undefined;
  // Ground truth that this change drafts or types is settled by the comparison that follows it.
  const edited = written.filter(({ name }) => revised.get(name)?.row);
  const needsComparing =
    rulebook === "declared" && scoresDrafts && (await newConventions(edited)).length > 0;
  return {
    benchmark,
    isNew,
    basis: {
      benchmark: stamp,
      runs: compared || ranking ? runs : undefined,
      activity: new Map(moved.map((name) => [name, activity.get(name)?.stamp])),
      copies: revision.copies,
    },
    details: {
      ...revision.details,
      ...(needsComparing && { needsComparing }),
      waitingFields: stillWaiting(planning, revision, documents),
    },
    version: planned,
    erased: revision.erases ? revision.removed! : [],
    lists: listsBy(revision, revised, lists),
    flags: flagChangesOf(all),
    table: revision.table,
    preview: await previewOf(planning, revision, {
      version: planned,
      revised: all,
      ranking: ranked,
    }),
  };
}

export async function planChange(asked: Asked): Promise<Plan> {
  // It is taken first, so that whatever changes while the rest is read shows as a conflict.
  const stamp = await benchmarkStamp(asked.slug);
  return withScratch(async (scratch) =>
    planWith(await startPlanning(asked, scratch), asked.request, stamp),
  );
}
