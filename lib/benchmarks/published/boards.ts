import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { packagePath } from "../../runtime/package-root";
import type { BoardFile } from "./board-file";

export type PublicBoard = BoardFile & { slug: string };

/** A test holds each file to its format, so that no process need check them as it starts. */
const readBoardFile = (name: string): PublicBoard => ({
  ...(JSON.parse(readFileSync(packagePath("boards", name), "utf8")) as BoardFile),
  slug: basename(name, ".json"),
});

/** The official boards, one for each file in `boards/`, with the flagship first. */
export const PUBLIC_BOARDS = readdirSync(packagePath("boards"))
  .filter((name) => name.endsWith(".json"))
  .map(readBoardFile)
  .sort((a, b) => a.place - b.place);

export const publicBoard = (slug: string) => PUBLIC_BOARDS.find((board) => board.slug === slug);

/** Where a source that names a paper, a repository at a commit or an official page can be read. */
export function sourceLink(source: string): string | undefined {
  const isPage = /^[\w-]+\.\w+\/\S+$/.test(source);
  if (isPage && PUBLIC_BOARDS.some(({ reported }) => reported.source === source))
    return `https://${source}`;
  const [, arxiv] = /arXiv (\d{4}\.\d{4,5})$/.exec(source) ?? [];
  if (arxiv) return `https://arxiv.org/abs/${arxiv}`;
  const [, hub, repository, commit] =
    /^(hf:|github:|)([\w.-]+\/[\w.-]+)(?: at ([\da-f]{7,40}))?$/.exec(source) ?? [];
  if (!repository || !(hub || commit)) return undefined;
  const host = hub === "hf:" ? "huggingface.co/datasets" : "github.com";
  return `https://${host}/${repository}${commit ? `/tree/${commit}` : ""}`;
}

/** The board of made-up documents on which a newcomer tries an upload. */
export const STARTER = "starter";

const placeOf = ({ slug }: { slug: string }) =>
  PUBLIC_BOARDS.findIndex((board) => board.slug === slug) + 1 || Number.MAX_VALUE;

/** The official boards in their order, and then the others as they were. */
export const officialFirst = <T extends { slug: string }>(boards: T[]) =>
  boards.toSorted((a, b) => placeOf(a) - placeOf(b));
