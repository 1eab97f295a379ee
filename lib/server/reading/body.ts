import { createHash } from "node:crypto";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { contentSecurityPolicy } from "../headers";

/** A proxy may refuse a header of more than 4 KB. */
const MAX_HASHES = 40;
/** Nearly as small as the default level makes it, in half the time. */
const LEVEL = 4;

const sha256 = (bytes: Buffer) => createHash("sha256").update(bytes).digest("base64");

/** Bytes that can be sent to any number of readers. */
export class Body {
  readonly etag: string;
  private compressed?: Promise<Buffer>;

  constructor(
    readonly bytes: Buffer,
    /** For a page, the content security policy that allows its own scripts and no others. */
    readonly policy?: string,
  ) {
    // Weak, because readers get it in different encodings.
    this.etag = `W/"${sha256(bytes).slice(0, 27)}"`;
  }

  gzipped(): Promise<Buffer> {
    // A copy, or it would hold on to zlib's whole output buffer.
    return (this.compressed ??= promisify(gzip)(this.bytes, { level: LEVEL }).then(Buffer.from));
  }
}

/**
 * A nonce serves one response, so a page that is kept names its inline scripts and styles by their
 * hashes. Only those that bear the nonce are named, so one that got in through a user's text would
 * still not run. Gives nothing for a page with too many.
 */
export function withoutNonce(
  bytes: Buffer,
  nonce: string,
  isPage: boolean,
  isEmbed = false,
): Body | undefined {
  // In Latin-1 each byte is one character, so the bytes come back as they were.
  const text = bytes.toString("latin1");
  const bytesOf = (part: string) => Buffer.from(part.replaceAll(nonce, ""), "latin1");
  if (!isPage) return new Body(text.includes(nonce) ? bytesOf(text) : bytes);

  // Next sends a page's data as many scripts in a row, which may as well be one.
  const push = "self.__next_f.push(";
  const joined = text.replaceAll(`)</script><script nonce="${nonce}">${push}`, `);${push}`);
  const hashes = { script: new Set<string>(), style: new Set<string>() };
  for (const [, tag, attributes, content] of joined.matchAll(
    /<(script|style)( [^>]*)>(.*?)<\/\1>/gs,
  ))
    if (content && attributes!.includes(` nonce="${nonce}"`))
      hashes[tag as "script" | "style"].add(`'sha256-${sha256(bytesOf(content))}'`);
  if (hashes.script.size + hashes.style.size > MAX_HASHES) return undefined;
  const allowed = { scripts: [...hashes.script], styles: [...hashes.style] };
  const policy = contentSecurityPolicy(allowed, isEmbed);
  return new Body(bytesOf(joined), policy);
}
