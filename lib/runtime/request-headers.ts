/** Set by the server on every request, over anything that the sender wrote. */
export const ADDRESS_HEADER = "x-extractbench-address";

/** The headers that say who is asking. */
export const CREDENTIAL_HEADERS = ["authorization", "cookie"];

/** Whether a request carries a token or a session's cookie, valid or not. */
export function hasCredentials(headers: { authorization?: string; cookie?: string }): boolean {
  const { authorization = "", cookie = "" } = headers;
  return /^Bearer\b/i.test(authorization) || cookie.includes("next-auth.session-token");
}

const opaque = (etag: string) => etag.trim().replace(/^W\//, "");

/** Whether an If-None-Match header names an ETag, by the weak comparison of RFC 9110. */
export function holdsEtag(ifNoneMatch: string | null | undefined, etag: string): boolean {
  return (ifNoneMatch ?? "").split(",").some((each) => ["*", opaque(etag)].includes(opaque(each)));
}
