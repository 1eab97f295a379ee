// A change is asked for, planned in the background, shown, and then accepted or discarded.
import { z } from "zod";
import { can, requireAccount } from "../accounts/access";
import { limitRate } from "../accounts/rate-limits";
import type { Viewer } from "../accounts/viewer";
import { checkRoom } from "../benchmarks/storage";
import { lockBoard } from "../benchmarks/versions";
import { UserError } from "../errors";
import { truthPicksSchema } from "../formats/benchmark/picks-schema";
import type { SourceFile } from "../formats/disk/files";
import { slugOf } from "../formats/names/system-names";
import { MAX_KIND_LENGTH } from "../formats/names/tags";
import { toStorable } from "../formats/parsing/text";
import { line, readInput, requiredLine } from "../input";
import { enqueue, startNow } from "../jobs/queue";
import { db, newId, type Transaction } from "../store/client";
import type { Change, ChangeStatus, Prisma } from "../store/generated/client";
import { findChanged } from "./permissions";
import { keepFiles, previewFormat, requestFormat, stampOfPreview } from "./stored";
import { tidy } from "./tidy";
import type { ChangeRequest } from "./types";

export const namingSchema = z.object({ name: requiredLine(100) });

/** It has a random ending, so that trying a name tells nobody that it is taken. */
export const ownSlug = (name: string) =>
  `${slugOf(name).slice(0, 40).replace(/-$/, "") || "test"}-${newId().slice(0, 8)}`;

/** The site's own changes to an account's benchmark use that account's turn. */
export const queueChange = (tx: Transaction, id: string, account: string | null) =>
  enqueue(tx, id, "change", { id }, { account: account ?? undefined });

interface Options {
  files?: SourceFile[];
  /** Whatever it plans is applied, with nobody asked. */
  automatic?: boolean;
}

/** Starts planning a change, and returns its id. */
export async function proposeChange(
  viewer: Viewer,
  slug: string,
  request: ChangeRequest,
  { files = [], automatic = false }: Options = {},
): Promise<string> {
  const benchmark = await findChanged(viewer, slug, request);
  const byId = requireAccount(viewer).id || null;
  const { kind } = request;
  await limitRate("changes to a benchmark", viewer);

  // A plan takes the place of its author's last of that kind, unless they once accepted that one,
  // or it is of quite other files.
  const benchmarkId = benchmark?.id ?? null;
  const status = { in: ["planning", "planned", "failed"] satisfies ChangeStatus[] };
  const same = kind === "import" ? { slug } : { benchmarkId };
  const earlier = { byId, kind, ...same, status, automatic: false, replanned: false };
  const listed = files.map(({ name, size }) => ({ name: toStorable(name), size }));
  const names = new Set(listed.map(({ name }) => name));
  for (const change of await db().change.findMany({ where: earlier })) {
    const isOfOtherFiles = !(change.files as typeof listed).some(({ name }) => names.has(name));
    if (kind !== "documents" || change.status === "failed" || !isOfOtherFiles) await drop(change);
  }
  if (kind !== "removal") await checkRoom(benchmark?.ownerId ?? null);

  const id = newId();
  await db().$transaction(async (tx) => {
    if (benchmarkId) await lockBoard(tx, benchmarkId);
    await tx.change.create({
      data: {
        id,
        benchmarkId,
        slug,
        byId,
        kind,
        request: requestFormat.pack(request),
        files: listed,
        automatic,
      },
    });
  });
  await keepFiles(id, files);
  await db().$transaction((tx) => queueChange(tx, id, byId));
  startNow(id);
  return id;
}

const gone = () =>
  new UserError(
    "not_found",
    "You have no such change. It may have been discarded, or replaced by a later one. Please ask for it again.",
  );

/** One's own. Maintainers also look after those that nobody is asked about, and admins imports and tables. */
export async function findChange(viewer: Viewer, id: string) {
  const change = await db().change.findUnique({
    where: { id: toStorable(id) },
    include: { benchmark: true },
  });
  if (!change || !viewer.account) throw gone();
  const { benchmark, byId, automatic, kind } = change;
  const mayHandle =
    byId === viewer.account.id ||
    ((kind === "import" || kind === "table") && can.administer(viewer)) ||
    (automatic && kind !== "import" && !!benchmark && can.amend(viewer, benchmark));
  // It may have made the benchmark since the viewer's roles were read.
  const isMember =
    !benchmark || benchmark.ownerId === viewer.account.id || can.review(viewer, benchmark);
  if (!mayHandle || !isMember) throw gone();
  return change;
}

async function restart(
  change: Change,
  from: ChangeStatus[],
  data: Prisma.ChangeUncheckedUpdateManyInput,
) {
  const { id, updatedAt, byId } = change;
  await db().$transaction(async (tx) => {
    const { count } = await tx.change.updateMany({
      where: { id, updatedAt, status: { in: from } },
      data: { ...data, error: null, updatedAt: new Date() },
    });
    if (!count)
      throw new UserError(
        "conflict",
        "This change has moved on since you opened it. Please look at it again.",
      );
    await queueChange(tx, id, byId);
  });
  startNow(id);
}

/** `stamp` is that of the preview that was shown. A benchmark that is being made is named now. */
export async function acceptChange(viewer: Viewer, id: string, stamp: string, input: unknown = {}) {
  const change = await findChange(viewer, id);
  const request = requestFormat.unpack(change.request);
  await findChanged(viewer, change.slug, request);
  // A second press must not be told that the first went wrong.
  if (change.status === "applying" || change.status === "applied") return;
  if (!change.preview || stampOfPreview(previewFormat.unpack(change.preview)) !== stamp)
    throw new UserError(
      "conflict",
      "This plan has changed since you opened it. Please look at it again.",
    );

  const named =
    request.kind === "documents" && !change.benchmarkId && readInput(namingSchema, input);
  const naming = named && {
    slug: ownSlug(named.name),
    request: requestFormat.pack({ ...request, ...named }),
  };
  // What the site itself proposed is the act of the admin who accepts it.
  const byId = change.byId ?? (viewer.account!.id || null);
  await restart(change, ["planned"], { status: "applying", byId, ...naming });
}

const choicesSchema = z.object({
  kinds: z
    .object({ sorts: z.boolean().optional(), kind: line(MAX_KIND_LENGTH).optional() })
    .optional(),
  picks: truthPicksSchema.optional(),
  needsFile: z.boolean().optional(),
});

/** Plans it again from the files that it has, with other ways to read them. */
export async function replanChange(viewer: Viewer, id: string, input: unknown = {}) {
  const change = await findChange(viewer, id);
  const choices = readInput(choicesSchema, input);
  const request = requestFormat.unpack(change.request);
  await findChanged(viewer, change.slug, request);
  await limitRate("changes to a benchmark", viewer);
  const data = {
    status: "planning" as const,
    request: requestFormat.pack({ ...request, ...choices }),
  };
  await restart(change, ["planning", "planned", "failed"], data);
}

async function drop({ id, benchmarkId }: Change): Promise<void> {
  await db().$transaction([
    db().change.deleteMany({ where: { id } }),
    db().job.deleteMany({ where: { id } }),
  ]);
  if (benchmarkId) await tidy(benchmarkId);
}

/** Stops it if it is under way, and deletes its files. What has been applied stays. */
export async function discardChange(viewer: Viewer, id: string): Promise<void> {
  await drop(await findChange(viewer, id));
}
