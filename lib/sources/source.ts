import { UserError } from "../errors";
import type { SourceFile } from "../formats/files";
import { checkLimit } from "../formats/limits";
import { setting } from "../settings";

export interface RemoteSource {
  host: "hf" | "github";
  /** `owner/name`, safe to put in an address as it is. */
  repository: string;
  revision?: string;
  /** As the user wrote it. */
  label: string;
}

export type OnProgress = (done: number, total: number) => void;

export interface ListedFile {
  name: string;
  size: number;
}

/** A source's files at one commit, none of which has been fetched yet. */
export interface Listing {
  files: ListedFile[];
  /**
   * Fetches some of them into a folder that exists. It may be called again, whatever came of it.
   */
  download(files: ListedFile[], folder: string, onProgress?: OnProgress): Promise<SourceFile[]>;
}

export const sizeOf = (files: ListedFile[]) => files.reduce((sum, { size }) => sum + size, 0);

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
