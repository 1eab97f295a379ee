// What an install would fetch, found from the sources' lists of files alone.
import { requireAdmin } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { PUBLIC_BOARDS, publicBoard, type PublicBoard } from "../benchmarks/published/boards";
import { count, listed as inWords, plural } from "../display";
import { UserError } from "../errors";
import { benchmarkFiles } from "../formats/benchmark/choose-files";
import { parseSource, sizeOf, type Listing } from "../sources/source";
import { remoteSystems, RESULTS, type RemoteOutputs } from "./outputs/folders";

export type Plan = {
  slug: string;
  dataset: Listing;
  outputs?: RemoteOutputs;
  /** The most that is downloaded, if nothing of it is here yet. */
  bytes: number;
};

type Installable = PublicBoard & { source: string };

/** The official boards whose data sets are published. */
export const INSTALLABLE = PUBLIC_BOARDS.filter((board): board is Installable => !!board.source);

export function requireOfficial(slug: string): Installable {
  const board = INSTALLABLE.find((each) => each.slug === slug);
  if (board) return board;
  const names = INSTALLABLE.map((each) => each.slug).join(", ");
  const why = publicBoard(slug)
    ? "has only a table, which the site already shows"
    : "is not an official board";
  throw new UserError("bad_request", `"${slug}" ${why}. Choose from ${names}.`);
}

/** GitHub sends a repository whole, whichever of its files are wanted. */
const bytesOf = (listed: Listing, wanted: Listing[]) =>
  sizeOf(
    parseSource(listed.source).host === "github"
      ? listed.files
      : wanted.flatMap(({ files }) => files),
  );

export async function planOutputs(source: string) {
  const { listSource } = await import("../sources/download");
  const listed = await listSource(source, RESULTS);
  const outputs = remoteSystems(listed);
  const wanted = outputs.systems.map(({ listing }) => listing);
  return { outputs, bytes: bytesOf(listed, wanted) };
}

/**
 * A folder of results that its authors keep beside their code may hold experiments too, so there
 * only the runs of their table count.
 */
function outputsIn(listed: Listing, { outputsFolder, reported }: PublicBoard): RemoteOutputs {
  const all = remoteSystems(listed, outputsFolder);
  if (!outputsFolder) return all;
  const known = new Set(reported.results.flatMap(({ outputs }) => outputs ?? []));
  const systems = all.systems.filter(({ folder }) => known.has(folder));
  return { ...all, systems, unlisted: all.systems.length - systems.length };
}

export async function planInstall(viewer: Viewer, slug: string): Promise<Plan> {
  requireAdmin(viewer);
  const board = requireOfficial(slug);
  const { listSource } = await import("../sources/download");
  const listed = await listSource(board.source);
  const results = `${board.outputsFolder ?? RESULTS}/`;
  const files = benchmarkFiles(listed.files).filter(({ name }) => !name.startsWith(results));
  const dataset = { ...listed, files };
  const plan = { slug, dataset, bytes: bytesOf(listed, [dataset]) };
  if (!board.outputs) return plan;
  if (board.outputs === board.source) return { ...plan, outputs: outputsIn(listed, board) };
  const { outputs, bytes } = await planOutputs(board.outputs);
  return { ...plan, outputs, bytes: plan.bytes + bytes };
}

export function describeBytes(bytes: number): string {
  if (bytes < 1e6) return "under 1 MB";
  return bytes < 1e9 ? `${count(Math.round(bytes / 1e6))} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function describePlan({ slug, outputs, bytes }: Plan): string {
  const { name, table, outputsFolder } = requireOfficial(slug);
  const noun = outputsFolder ? "run" : "system";
  const parts = [
    "its data set",
    ...(table ? ["its authors' current table"] : []),
    ...(outputs ? [`the published outputs of ${plural(outputs.systems.length, noun)}`] : []),
  ];
  const unlisted = outputs?.unlisted
    ? ` It leaves out ${plural(outputs.unlisted, "run")} that its table does not list.`
    : "";
  return `${name} takes ${describeBytes(bytes)} to download: ${inWords(parts)}.${unlisted} What is already here is not fetched again.`;
}
