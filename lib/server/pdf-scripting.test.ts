// What keeps CVE-2026-16633 out of reach for as long as pdf.js is older than 6.2.108.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../runtime/package-root";
import { newNonce, prepareHeaders } from "./headers";

test("nothing loads the parts of pdf.js that run a document's scripts", () => {
  const scripting =
    /pdf_viewer\.mjs|pdf\.sandbox|AnnotationLayer|XfaLayer|enableXfa|enableScripting: true/;
  const sources = ["app", "components", "lib", "scripts"]
    .flatMap((folder) =>
      readdirSync(packagePath(folder), { recursive: true }).map((name) => `${folder}/${name}`),
    )
    .filter((name) => /(?<!\.test)\.(tsx?|mjs)$/.test(name));
  const using = (pattern) =>
    sources.filter((name) => pattern.test(readFileSync(packagePath(name), "utf8")));
  expect(using(/pdfjs-dist/)).toContain("lib/formats/disk/pdf.ts");
  expect(using(scripting)).toEqual([]);
});

test("a page may run only the site's own scripts", () => {
  const request = { url: "/", headers: {}, socket: {} };
  prepareHeaders(request, { setHeader() {} }, newNonce(), false);
  expect(request.headers["content-security-policy"]).toMatch(
    /script-src 'self' 'nonce-[^']+' 'wasm-unsafe-eval';/,
  );
});
