// What an install would fetch, found from the sources' lists of files alone.
import { requireAdmin } from "../accounts/access";
import type { Viewer } from "../accounts/viewer";
import { PUBLIC_BOARDS, publicBoard, type PublicBoard } from "../benchmarks/published/boards";
import { count, plural } from "../display";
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

export function requireOfficial(slug: string): PublicBoard {
  const board = publicBoard(slug);
  if (board) return board;
  const names = PUBLIC_BOARDS.map((each) => each.slug).join(", ");
  throw new UserError("bad_request", `"${slug}" is not an official board. Choose from ${names}.`);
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

export async function planInstall(viewer: Viewer, slug: string): Promise<Plan> {
  requireAdmin(viewer);
  const board = requireOfficial(slug);
  const { listSource } = await import("../sources/download");
  const listed = await listSource(board.source);
  const files = benchmarkFiles(listed.files).filter(({ name }) => !name.startsWith(`${RESULTS}/`));
  const dataset = { ...listed, files };
  const plan = { slug, dataset, bytes: bytesOf(listed, [dataset]) };
  if (!board.outputs) return plan;
  if (board.outputs === board.source) return { ...plan, outputs: remoteSystems(listed) };
  const { outputs, bytes } = await planOutputs(board.outputs);
  return { ...plan, outputs, bytes: plan.bytes + bytes };
}

export function describeBytes(bytes: number): string {
  if (bytes < 1e6) return "under 1 MB";
  return bytes < 1e9 ? `${count(Math.round(bytes / 1e6))} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function describePlan({ slug, outputs, bytes }: Plan): string {
  const { name, table } = requireOfficial(slug);
  const parts = [
    "its data set",
    ...(table ? ["its authors' current table"] : []),
    ...(outputs ? [`the published outputs of ${plural(outputs.systems.length, "system")}`] : []),
  ];
  const listed = new Intl.ListFormat("en-GB").format(parts);
  return `${name} takes ${describeBytes(bytes)} to download: ${listed}. What is already here is not fetched again.`;
}
