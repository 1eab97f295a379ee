import { setting } from "./settings";

/**
 * An absolute address on this site. It never comes from a request's Host header, which the sender
 * chooses.
 */
export function siteUrl(path = "/"): string {
  const host = setting("HOST") ?? "127.0.0.1";
  const reachable = ["0.0.0.0", "::"].includes(host)
    ? "localhost"
    : host.includes(":")
      ? `[${host}]`
      : host;
  return new URL(path, setting("NEXTAUTH_URL") ?? `http://${reachable}:${setting("PORT") ?? 3000}`)
    .href;
}
