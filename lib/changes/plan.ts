// The one way to work out a change. It writes nothing that anyone can see.
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { policyOf } from "../accounts/policy";
import { waitingFieldsOf } from "../benchmarks/field-sets";
import { basisOf, questionListsOf, type ListInfo } from "../benchmarks/open-questions";
import { publicBoard } from "../benchmarks/published/boards";
import type { PreparedDocument } from "../benchmarks/tasks/prepare-benchmark";
import { documentsOf, inOrder, newestVersion, type DocumentInfo } from "../benchmarks/versions";
import { benchmarkDigest } from "../formats/benchmark/read";
import { withScratch, type SourceFile } from "../formats/disk/files";
import { kindIn, withKind } from "../formats/names/tags";
import { toStorable } from "../formats/parsing/text";
import type { Change } from "../gold/changes";
import type { JobContext } from "../jobs/handler";
import { SCORER_VERSION, signatureOf } from "../scoring";
import { writeChunks } from "../store/chunks";
import { db, newId } from "../store/client";
import { summaryFormat } from "../store/formats";
import type { Benchmark } from "../store/generated/client";
import { unspool } from "../store/spool";
import { contextOf } from "../submissions/read-upload";
import { activityOf } from "../truth/flags";
import { benchmarkStamp, runsStamp } from "./basis";
import { newConventions, SETTLING_KINDS, settleStored } from "./conventions";
import { differs } from "./effects";
import { revisionOf } from "./kinds";
import { previewOf } from "./preview";
import { previewRanking } from "./ranking";
import { reviseDocuments } from "./revise-documents";
import type { Revised } from "./tasks/revise-document";
import type { ChangeRequest, Plan, PlannedVersion, Planning, Revision } from "./types";

const MAX_CHANGES = 2000;

/** These leave every score as it was. */
const HARMLESS: Change["kind"][] = ["tags", "provenance"];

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
  // An account's own benchmark shares no stored value, so that all can be counted, and deleted.
  const keyPrefix = benchmark.ownerId ? `own/${benchmark.id}/` : "";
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

/** Some documents, with others in place of those of the same name. */
function withWritten(documents: DocumentInfo[], written: PreparedDocument[]): DocumentInfo[] {
  const byName = new Map<string, Omit<DocumentInfo, "position">>();
  for (const document of [...documents, ...written])
    byName.set(document.name, { erased: false, ...document });
  return inOrder([...byName.values()]);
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

/** The rows that differ from the newest version's. */
function writtenBy(planning: Planning, revision: Revision, revised: Map<string, Revised>) {
  const before = new Map(planning.documents.map((each) => [each.name, each]));
  const rows = new Map(revision.written?.map((each) => [each.name, each]));
  for (const [name, { row }] of revised) {
    const { title, tags, pages, fileKey, fileSize, extension, instructionsKey } =
      rows.get(name) ?? before.get(name)!;
    const kept = { name, title, pages, fileKey, fileSize, extension, instructionsKey };
    const { kind = kindIn(tags) } = revision.edits?.get(name) ?? {};
    if (row) rows.set(name, { ...kept, tags: withKind(tags, kind), ...row });
  }
  const isRelinted = !!revision.rulebook && revision.rulebook !== planning.version?.rulebook;
  const isChanged = (row: PreparedDocument) => isRelinted || differs(row, before.get(row.name));
  // The same ground truth from other bytes makes no version, but a version names the bytes it has.
  const isResaved = (row: PreparedDocument) =>
    !revised.get(row.name)?.row && row.digest !== before.get(row.name)?.digest;
  const all = [...rows.values()];
  return all.some(isChanged) ? all.filter((row) => isChanged(row) || isResaved(row)) : [];
}

function changesBy(
  planning: Planning,
  revision: Revision,
  written: PreparedDocument[],
  revised: Map<string, Revised>,
) {
  if (!planning.version) return [];
  const before = new Set(planning.documents.map(({ name }) => name));
  const changes: Change[] = [];
  for (const document of revision.removed ?? [])
    changes.push({ document, path: "", kind: "document removed" });
  for (const { name: document } of written) {
    if (!before.has(document)) changes.push({ document, path: "", kind: "document added" });
    else if (changes.length < MAX_CHANGES) changes.push(...(revised.get(document)?.changes ?? []));
    else changes.push({ document, path: "", kind: "more" });
  }
  return changes;
}

function planVersion(
  planning: Planning,
  revision: Revision,
  revised: Map<string, Revised>,
  start: DocumentInfo[],
): PlannedVersion | undefined {
  const { version } = planning;
  const { removed = [], rulebook = version?.rulebook } = revision;
  const { judge = version?.judge ?? null, timeLimitSeconds = version?.timeLimitSeconds ?? null } =
    revision;
  const written = writtenBy(planning, revision, revised);
  const isSame =
    !written.length &&
    !removed.length &&
    // An account's own benchmark has a version before it has a document.
    (version
      ? judge === version.judge &&
        timeLimitSeconds === version.timeLimitSeconds &&
        version.scorer === SCORER_VERSION
      : !policyOf(planning.benchmark).editsDocuments);
  if (isSame || !rulebook) return undefined;

  const scored = withWritten(start, written).filter(({ hasGold }) => hasGold);
  const benchmark = benchmarkDigest(scored.map(({ name, digest }) => ({ id: name, digest })));
  const changes = changesBy(planning, revision, written, revised);
  const movesScores = changes.some(({ kind }) => !HARMLESS.includes(kind));
  return {
    rulebook,
    judge,
    timeLimitSeconds,
    signature: signatureOf({ rulebook, judge, timeLimitSeconds, benchmark }),
    note: toStorable(revision.note),
    amended:
      revision.isOtherData ||
      (!!version && !revision.isOriginal && (version.amended || movesScores)),
    changes,
    written,
    removed,
    draws: revision.scoresAlike
      ? {
          from: basisOf(
            version!,
            planning.documents.filter(({ hasGold }) => hasGold),
          ),
          to: basisOf({ rulebook, timeLimitSeconds }, scored),
        }
      : undefined,
    readings: revision.erases
      ? { from: contextOf(planning.documents), to: contextOf(start) }
      : undefined,
  };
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

async function planWith(planning: Planning, request: ChangeRequest, stamp: string): Promise<Plan> {
  const { benchmark, isNew, version, isShown } = planning;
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
  // Hidden answers allow no figure but the board's own, and a judge would have to be paid.
  const showsRanking =
    isShown &&
    !isNew &&
    policyOf(benchmark).showsDetail &&
    !version?.judge &&
    request.kind !== "table";
  const ranking = showsRanking
    ? await previewRanking(benchmark, contents, revision.scoresAlike)
    : undefined;
  const work = { documents, contents, lists, activity, ranking };
  const { revised, compared } = await reviseDocuments(planning, revision, work);

  const planned = planVersion(planning, revision, revised, documents);
  const all = [...revised.values()];
  const flags = {
    closed: all.flatMap((each) => each.flags.closed),
    overtaken: all.flatMap((each) => each.flags.overtaken),
    moved: all.flatMap((each) => each.flags.moved),
    added: all.flatMap((each) => each.flags.added),
  };
  const written = new Set(planned?.written.map(({ name }) => name));
  const moving = [...revised].flatMap(([name, { list, flags }]) =>
    written.has(name) || flags.closed.length || (list !== undefined && lists.get(name)?.draftKey)
      ? name
      : [],
  );

  const { scoresDrafts } = policyOf(benchmark);
  const scored = withWritten(documents, planned?.written ?? []).flatMap(({ name, hasGold }) => {
    const { list = lists.get(name), results: fresh } = revised.get(name) ?? {};
    return hasGold ? { name, fresh, summary: scoresDrafts ? list?.summary : undefined } : [];
  });
  const ranked =
    planned && scored.length ? ranking?.rank(scored, planned.timeLimitSeconds) : undefined;
  // Ground truth that this change drafts or types is settled by the comparison that follows it.
  const edited = planned?.written.filter(({ name }) => revised.get(name)?.row) ?? [];
  const needsComparing =
    rulebook === "declared" && scoresDrafts && (await newConventions(edited)).length > 0;
  return {
    benchmark,
    isNew,
    basis: {
      benchmark: stamp,
      runs: compared || ranking ? runs : undefined,
      activity: new Map(moving.map((name) => [name, activity.get(name)?.stamp])),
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
    flags,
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
