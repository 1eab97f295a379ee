import { afterEach, expect, test, vi } from "vitest";
import { isEmbed } from "../runtime/embedding";
import { crossOriginHeaders } from "./cross-origin";

afterEach(() => vi.unstubAllEnvs());

const isOpen = (url, method = "GET", headers = {}) =>
  crossOriginHeaders({ url, method, headers })["access-control-allow-origin"] === "*";

test("other origins may read the API, as visitors", () => {
  const url = "/api/v1/benchmarks/open/leaderboard?format=csv";
  expect(isOpen(url)).toBe(true);
  expect(isOpen(url, "OPTIONS", { "access-control-request-method": "GET" })).toBe(true);
  expect(isOpen(url, "OPTIONS", { "access-control-request-method": "DELETE" })).toBe(false);
  expect(isOpen(url, "POST")).toBe(false);
  expect(isOpen(url, "GET", { authorization: "Bearer a" })).toBe(false);
  expect(isOpen(url, "GET", { cookie: "next-auth.session-token=a" })).toBe(false);
  expect(["/account", "/api/auth/session"].some((each) => isOpen(each))).toBe(false);
});

test.each(["file?document=a", "%66ile?document=a", "files/sidecars.zip", "tables"])(
  "%s is open to them only on a site with a public address",
  (end) => {
    vi.stubEnv("NEXTAUTH_URL", "");
    expect(isOpen(`/api/v1/benchmarks/open/${end}`)).toBe(false);
    vi.stubEnv("NEXTAUTH_URL", "https://ranks.example");
    expect(isOpen(`/api/v1/benchmarks/open/${end}`)).toBe(true);
  },
);

test("only an embed's exact address may be framed", () => {
  expect(["/embed/a/table", "/embed/a/chart?tag=b"].every(isEmbed)).toBe(true);
  const others = [
    "/embed/a/table/../../../admin",
    "/embed/../table",
    "/embed/a",
    "/?/embed/a/table",
  ];
  expect(others.filter(isEmbed)).toEqual([]);
});
