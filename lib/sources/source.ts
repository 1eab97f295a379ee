import { UserError } from "../errors";
import { checkLimit } from "../formats/disk/limits";
import { setting } from "../runtime/settings";
import { sum } from "../stats/sample";

export interface RemoteSource {
  host: "hf" | "github";
  /** `owner/name`, safe to put in an address as it is. */
  repository: string;
  revision?: string;
  /** As the user wrote it. */
  label: string;
}

export type OnProgress = (done: number, total: number) => void;

export type ListedFile = {
  name: string;
  size: number;
  /** The SHA-256 of a file in Git LFS, which its download is checked against. */
  sha256?: string;
  /** Git's id of its content. */
  blob?: string;
};

/**
 * Files of a source at one commit, none of which has been fetched yet. It can be stored as JSON.
 */
export type Listing = {
  source: string;
  commit: string;
  files: ListedFile[];
};

export const sizeOf = (files: ListedFile[]) => sum(files.map(({ size }) => size));

export function checkDownload(files: ListedFile[], label: string): void {
  checkLimit("files", files.length, label);
  checkLimit("unpacked", sizeOf(files), label);
}

export function isRemoteSource(source: string): boolean {
  return /^(hf|github):/.test(source);
}

const SOURCE = /^(hf|github):([\w.-]{1,100}\/[\w.-]{1,100})(?:@([^\s\p{Cc}]{1,250}))?$/u;

export function parseSource(label: string): RemoteSource {
  const [, host, repository, revision] = SOURCE.exec(label) ?? [];
  // A part made of dots would climb to another address.
  if (!repository || `${repository}/${revision}`.split("/").some((part) => /^\.*$/.test(part))) {
    throw new UserError(
      "bad_input",
      `"${label}" is not a source. Write hf:owner/name or github:owner/name, with @revision if you like.`,
    );
  }
  return { host: host as RemoteSource["host"], repository, revision, label };
}

/** How a board credits a source: `owner/name at COMMIT`, with `hf:` before one on Hugging Face. */
export function creditOf({ source, commit }: Pick<Listing, "source" | "commit">): string {
  const { host, repository } = parseSource(source);
  return `${host === "hf" ? "hf:" : ""}${repository} at ${commit.slice(0, 7)}`;
}

export function baseAddress(name: string, fallback: string): string {
  const address = (setting(name) ?? fallback).replace(/\/+$/, "");
  if (!/^https?:\/\/[^@?#]+$/.test(address) || !URL.canParse(address))
    throw new UserError(
      "bad_input",
      `${name} must be an http or https address, such as ${fallback}.`,
    );
  return address;
}

export const encodePath = (path: string) => path.split("/").map(encodeURIComponent).join("/");
