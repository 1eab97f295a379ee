import { expect, test } from "vitest";
import { UPLOADS } from "@/lib/server/web";
import { ENDPOINTS } from ".";

test("the server lets a large body through to the routes that stream one, and to no other", () => {
  for (const { method, path, form } of ENDPOINTS.filter(({ method }) => method !== "GET"))
    expect(UPLOADS.test(`/api/v1${path}`), `${method} ${path}`).toBe(!!form);
});
