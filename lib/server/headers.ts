import { randomBytes } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import ipaddr from "ipaddr.js";
import { isEmbed } from "../runtime/embedding";
import { ADDRESS_HEADER, CREDENTIAL_HEADERS } from "../runtime/request-headers";
import { numberSetting } from "../runtime/settings";
import { siteUrl } from "../runtime/site-url";
import { crossOriginHeaders } from "./cross-origin";

/**
 * Each trusted proxy appends the address that it saw. Anything further left was written by the
 * sender.
 */
export function addressOf(
  request: Pick<IncomingMessage, "headers"> & { socket: { remoteAddress?: string } },
): string {
  const forwarded = String(request.headers["x-forwarded-for"] ?? "")
    .split(",")
    .map((each) => each.trim())
    .filter(Boolean);
  const chain = [...forwarded, request.socket.remoteAddress ?? ""];
  return networkOf(
    chain[Math.max(0, chain.length - 1 - numberSetting("EXTRACTBENCH_TRUSTED_PROXIES", 0))]!,
  );
}

/** An IPv6 subscriber has a whole /64 to choose from, so that counts as one address. */
function networkOf(address: string): string {
  if (!ipaddr.IPv6.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return (
    parsed.kind() === "ipv4" ? parsed : ipaddr.IPv6.networkAddressFromCIDR(`${parsed}/64`)
  ).toString();
}

export const newNonce = () => randomBytes(16).toString("base64");

const UNFRAMED = ["form-action 'self'", "frame-ancestors 'none'"];
/**
 * Any page may frame an embed. It can send no form and fetch nothing, so Next's router cannot bring
 * another of this site's pages into the frame.
 */
const EMBEDDED = ["form-action 'none'", "connect-src 'none'"];

/** Beside the site's own files, it allows the inline scripts and styles that these name. */
export function contentSecurityPolicy(
  { scripts, styles }: Record<"scripts" | "styles", string[]>,
  isEmbedded = false,
) {
  return [
    "default-src 'self'",
    // pdf.js decodes some images with WebAssembly.
    ["script-src 'self'", ...scripts, "'wasm-unsafe-eval'"].join(" "),
    ["style-src 'self'", ...styles].join(" "),
    // Charts and boxes are placed with style attributes, which cannot run or load anything that
    // this policy forbids.
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' blob: data:",
    "font-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    ...(isEmbedded ? EMBEDDED : UNFRAMED),
  ].join("; ");
}

/** Done here because Next's own place for it, proxy.ts, cuts request bodies at 10 MB. */
export function prepareHeaders(
  request: IncomingMessage,
  response: ServerResponse,
  nonce: string,
  dev: boolean,
): void {
  const source = `'nonce-${nonce}'`;
  const allowed = {
    scripts: dev ? [source, "'unsafe-eval'"] : [source],
    styles: [dev ? "'unsafe-inline'" : source],
  };
  const isEmbedded = isEmbed(request.url!);
  const policy = contentSecurityPolicy(allowed, isEmbedded);
  if (isEmbedded) for (const name of CREDENTIAL_HEADERS) delete request.headers[name];
  for (const [name, value] of Object.entries(crossOriginHeaders(request)))
    response.setHeader(name, value);
  request.headers[ADDRESS_HEADER] = addressOf(request);
  // Next reads the nonce for its scripts from the request.
  request.headers["content-security-policy"] = policy;
  response.setHeader("content-security-policy", policy);
  response.setHeader("x-content-type-options", "nosniff");
  response.setHeader("referrer-policy", "same-origin");
  if (siteUrl().startsWith("https:"))
    response.setHeader("strict-transport-security", "max-age=31536000");
}
