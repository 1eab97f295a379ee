import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import yauzl from "yauzl";
import { changeUser, ensureUser, issueResetLink } from "@/lib/accounts/administer";
import { resetPassword } from "@/lib/accounts/password-reset";
import { hashSecret } from "@/lib/accounts/secrets";
import { createToken } from "@/lib/accounts/tokens";
import { findAccount, OPERATOR } from "@/lib/accounts/viewer";
import { makeChange } from "@/lib/changes/make";
import { listPath } from "@/lib/formats/disk/files";
import { lines } from "@/lib/formats/test-files";
import { openServices } from "@/lib/server/services";
import { db } from "@/lib/store/client";
import { newDatabase } from "@/lib/testing/database";
import { invoicePredictions, invoices, writeInvoices } from "@/lib/testing/fixtures";
import { finishJobs } from "@/lib/testing/services";
import { signIn as signInAt } from "@/lib/testing/sign-in";
import { apiOf, startSite } from "@/lib/testing/site";

const EMAIL = "ann@example.com";
const PASSWORD = "correct horse battery";
// Two domains of twelve, and one document that belongs to neither.
const DOCUMENTS = invoices(25);
Object.assign(DOCUMENTS[24], { id: "lone/invoice-24", domain: "lone" });
const DOCUMENT = DOCUMENTS[0].id;

let database, site, closeServices, api, cookie;
/** Two runs of one system, and one of another, on the hidden board and on an open twin of it. */
const ids = { blind: [], open: [] };

async function start(env = {}) {
  site = await startSite({ ...database.env, ...env });
  closeServices = await openServices("command");
}

async function stop() {
  await closeServices?.();
  await site?.stop();
}

const fetchPage = (path, headers) => fetch(site.url + path, { headers });
const signIn = (...credentials) => signInAt(site.url, ...credentials);

async function setPassword(email) {
  const token = new URL(await issueResetLink(OPERATOR, email)).searchParams.get("token");
  await resetPassword({ token, password: PASSWORD });
}

beforeAll(async () => {
  database = await newDatabase();
  Object.assign(process.env, database.env);
  await start({ EXTRACTBENCH_RATE_FACTOR: "10", EXTRACTBENCH_TRUSTED_PROXIES: "" });
  const { id } = await ensureUser(OPERATOR, EMAIL, false);
  await setPassword(EMAIL);
  cookie = await signIn(EMAIL, PASSWORD);
  api = apiOf(
    site.url,
    await createToken({ account: await findAccount({ id }), address: "" }, { name: "Test" }),
  );

  // The gold breaks its schema, so that lint has something to quote, and a second version corrects
  // a value.
  for (const vendor of ["GOLDEN before", "GOLDEN vendor 0"]) {
    const documents = structuredClone(DOCUMENTS);
    documents[0].gold.vendor = vendor;
    documents[1].gold.total = "GOLDEN total";
    const folder = writeInvoices(join(database.folder, vendor), documents);
    writeFileSync(join(folder, "benchmark.json"), JSON.stringify({ name: "Invoices" }));
    for (const slug of ["blind", "open"]) {
      const options = { hidden: slug === "blind", membersOnly: false };
      const request = { kind: "import", options, note: "GOLDEN note" };
      await makeChange(OPERATOR, slug, request, { files: await listPath(folder) });
      for (const [at, system] of ids[slug].length ? [] : ["A", "A", "B"].entries()) {
        const run = invoicePredictions(
          { seed: String(at), accuracy: 0.6 + at / 10, costUsd: 0.5 },
          DOCUMENTS,
        );
        ids[slug].push((await api.submit(slug, { system, publish: "true" }, run)).id);
      }
    }
  }
  await finishJobs();
});

afterAll(async () => {
  await stop();
  await database?.remove();
});

function addressesOf(slug) {
  const [, id, other] = ids[slug];
  const board = `/benchmarks/${slug}`;
  const pair = `ids=${id},${other}`;
  const views = [
    "tag=domain:banking",
    "version=1",
    "sort=costPerCorrect&x=costPerCorrect&budget=1000&volume=10",
  ];
  const pages = [
    ...["", "/about", "/documents", "/slices", "/submit", "/truth", "/manage"].map(
      (path) => board + path,
    ),
    ...views.map((view) => `${board}?${view}`),
    `${board}/domains/banking`,
    `${board}/document?id=${DOCUMENT}`,
    `/submissions/${id}`,
    `/submissions/${id}/document?id=${DOCUMENT}`,
    `/submissions/${id}/mistakes`,
    `${board}/mistakes`,
    `/compare?${pair}`,
    `/compare/document?${pair}&id=${DOCUMENT}`,
  ];
  const routes = [
    ...["", "/documents", "/leaderboard", "/files/template.jsonl", "/files/sample.jsonl"].map(
      (path) => board + path,
    ),
    ...[...views, "format=csv", "format=md", "format=tex"].map(
      (view) => `${board}/leaderboard?${view}`,
    ),
    ...["schema?", "cells?", `tables?${pair}&`, `cells?${pair}&`].map(
      (path) => `${board}/${path}document=${DOCUMENT}`,
    ),
    ...["", "?tag=domain:banking", "?version=1", "/cells.csv", "/mistakes", "/badge.svg"].map(
      (path) => `/submissions/${id}${path}`,
    ),
    `/compare?${pair}`,
    `/compare?${pair}&tag=domain:shipping`,
  ];
  return [
    ...pages.flatMap((path) => [[path], [path, { RSC: "1" }]]),
    ...routes.map((path) => [`/api/v1${path}`]),
  ];
}

async function crawl(addresses, who) {
  const bodies = {};
  for (const [path, headers] of addresses) {
    const response = await fetchPage(path, { ...who, ...headers });
    expect(response.status, path).toBeLessThan(500);
    if (headers && response.ok)
      expect(response.headers.get("content-type")).toContain("text/x-component");
    bodies[`${path} ${headers ? "RSC" : ""}`] = await response.text();
  }
  return bodies;
}

const numbersIn = (value) =>
  typeof value === "number"
    ? [value]
    : Object.values(typeof value === "object" ? (value ?? {}) : {}).flatMap(numbersIn);

/** What must not come out of a hidden board. Its open twin has the same figures, unrounded. */
async function leaks() {
  const sources = [
    `/submissions/${ids.open[1]}`,
    `/submissions/${ids.open[2]}`,
    `/compare?ids=${ids.open.slice(1)}`,
  ];
  const answers = [];
  for (const view of ["", "tag=domain:banking", "tag=domain:shipping", "version=1"])
    for (const path of sources)
      answers.push(await api.json(`${path}${path.includes("?") ? "&" : "?"}${view}`));
  const digits = numbersIn(answers).flatMap(
    (figure) => /^-?0\.(\d{8})\d+$/.exec(String(figure))?.[1] ?? [],
  );
  // Runs of zeros and nines are the floating-point noise of round numbers.
  const telling = [...new Set(digits)].filter((each) => !/000|999|(\d)\1{4}/.test(each));
  return {
    gold: /GOLDEN/,
    "an unrounded figure": new RegExp(`0\\.(${telling.join("|")})`),
    "a count of cells": /correct cells of|\\?"correct\\?":|Longest list/,
    "a verdict": /\\?"verdict\\?":\\?"|,omitted,|,wrong,/,
    "a document's score":
      /Mean F1|Hardest|\/document\?[^"]*ids=|submissions\/\w+\/document\?id=banking/,
    "another slice": /length(:|%3A)(long|short)|domain(:|%3A)lone|Other domains/,
  };
}

describe("hidden answers", () => {
  test("each kind of leak can be seen where the answers are public", async () => {
    const everything = Object.values(await crawl(addressesOf("open"), { cookie })).join("\n");
    for (const [kind, pattern] of Object.entries(await leaks()))
      expect(pattern.test(everything), kind).toBe(true);
  });

  test.each(["the submitter", "anyone"])(
    "nothing finer than the rounded figures reaches %s",
    async (who) => {
      const bodies = await crawl(addressesOf("blind"), who === "anyone" ? {} : { cookie });
      expect(bodies[`/submissions/${ids.blind[1]} RSC`].includes("Edit or delete")).toBe(
        who !== "anyone",
      );
      for (const [kind, pattern] of Object.entries(await leaks())) {
        // A page that is refused still echoes its own address.
        const found = Object.entries(bodies).filter(([path, body]) =>
          pattern.test(
            /^\/compare\/document/.test(path) ? body.replaceAll("/document?", "") : body,
          ),
        );
        expect(
          found.map(([path, body]) => `${path}: ${pattern.exec(body)[0]}`),
          kind,
        ).toEqual([]);
      }
    },
  );

  test("figures are the true ones, rounded, and nothing is by document", async () => {
    const [blind, open] = await Promise.all(
      ["blind", "open"].map((slug) => api.json(`/submissions/${ids[slug][2]}`)),
    );
    expect(blind).toMatchObject({ documents: [], summary: { costPerCorrect: null } });
    expect(blind.summary.valueF1).toBe(Number(open.summary.valueF1.toFixed(3)));
    const { entries } = await api.json("/benchmarks/blind/leaderboard?tag=domain:banking");
    expect(entries.map(({ attempts }) => attempts)).toEqual([3, 3]);
    for (const figure of numbersIn([blind, entries, await api.json(`/compare?ids=${ids.blind}`)]))
      expect(Number(figure.toFixed(3))).toBe(figure);
  });

  test("other slices and weightings are refused", async () => {
    const views = [
      "tag=length:long",
      "tag=domain:lone",
      "tag=domain:(other)",
      "tag=domain:banking&tag=domain:shipping",
    ];
    const paths = [
      "/benchmarks/blind/leaderboard?",
      `/submissions/${ids.blind[0]}?`,
      `/compare?ids=${ids.blind}&`,
    ];
    for (const address of [
      ...paths.flatMap((path) => views.map((view) => path + view)),
      `${paths[0]}mix=banking:1`,
    ])
      expect((await api.call(address)).status, address).toBe(400);
  });

  test("downloads hold no gold", async () => {
    expect((await api.call("/benchmarks/blind/files/sidecars.zip")).status).toBe(404);
    for (const file of ["inputs.zip", "schemas.zip"]) {
      const bytes = Buffer.from(
        await (await api.call(`/benchmarks/blind/files/${file}`)).arrayBuffer(),
      );
      const zip = await yauzl.fromBufferPromise(bytes);
      const contents = [];
      for await (const entry of zip.eachEntry())
        contents.push(await buffer(await zip.openReadStreamPromise(entry)));
      expect(contents).toHaveLength(DOCUMENTS.length);
      expect(contents.join()).not.toMatch(/GOLDEN|bbox/);
    }
  });

  test("rank and p cannot tell apart two runs that the rounding does not", async () => {
    // A run padded with invented rows, so that one more correct cell in each of seven documents is
    // below the rounding.
    const padding = Array.from({ length: 2000 }, () => ({ item: "x" }));
    const run = (guessed) =>
      lines(
        ...DOCUMENTS.slice(2, 9).map(({ id, gold }) => ({
          id,
          output: { vendor: guessed ? gold.vendor : "x", lines: padding },
        })),
      );
    const worse = await api.submit("blind", { system: "Worse", publish: "true" }, run(false));
    const better = await api.submit("blind", { system: "Better", publish: "true" }, run(true));
    expect(better.summary.valueF1).toBe(worse.summary.valueF1);
    expect((await api.json(`/compare?ids=${better.id},${worse.id}`)).pairs).toMatchObject([
      { difference: 0, p: 1 },
    ]);
    const [first, second] = (await api.json("/benchmarks/blind/leaderboard")).entries.slice(-2);
    expect([first.system, first.rank, first.rankRange]).toEqual([
      "Worse",
      second.rank,
      second.rankRange,
    ]);
  });
});

describe("the server", () => {
  test("sends a strict policy, which names every inline script by a fresh nonce or by its hash", async () => {
    const nonces = [];
    const badge = `/api/v1/submissions/${ids.open[0]}/badge.svg`;
    for (const path of ["/", "/benchmarks/open", "/absent", "/absent", "/signin", badge]) {
      const response = await fetchPage(path);
      const policy = response.headers.get("content-security-policy");
      expect(policy).toMatch(/default-src 'self'.*object-src 'none'.*frame-ancestors 'none'/);
      expect(policy).toMatch(/script-src 'self'( '(nonce|sha256)-\S+')+ 'wasm-unsafe-eval';/);
      const nonce = /'nonce-(\S+)'/.exec(policy)?.[1];
      const scripts = (await response.text()).matchAll(
        /<script(?![^>]* src=)([^>]*)>(.*?)<\/script>/gs,
      );
      for (const [, attributes, text] of scripts)
        if (nonce) expect(attributes).toContain(nonce);
        else expect(policy).toContain(createHash("sha256").update(text).digest("base64"));
      if (nonce) nonces.push(nonce);
    }
    expect(new Set(nonces).size).toBe(4);
  });

  test.each(["%00", "%ED%A0%80", "%"])("%s in an address is no fault of its own", async (text) => {
    const paths = [
      ...[
        "/benchmarks/@",
        "/benchmarks/open/domains/@",
        "/benchmarks/@/preview.png",
        "/submissions/@",
      ],
      ...[
        "/benchmarks/open?q=@&tag=@",
        "/join?token=@",
        "/signin?next=/@",
        "/api/auth/@",
        "/api/auth/signin?error=@",
      ],
      ...[
        "/api/v1/benchmarks/@",
        "/api/v1/submissions/@",
        "/api/v1/benchmarks/open/cells?document=@",
      ],
    ];
    const statuses = {};
    for (const path of paths.map((each) => each.replaceAll("@", text)))
      statuses[path] = (await fetchPage(path)).status;
    expect(Object.entries(statuses).filter(([, status]) => status >= 500)).toEqual([]);
  });

  test("NUL signs nobody in", async () => {
    expect(await signIn("a\0@example.com", "\0")).not.toContain("session-token");
  });

  test("a reset and a suspension each end a session", async () => {
    const statusWith = async (cookie) =>
      (await fetchPage("/api/v1/submissions", { cookie })).status;
    const email = "bob@example.com";
    await ensureUser(OPERATOR, email, false);
    await setPassword(email);
    for (const end of [
      () => setPassword(email),
      () => changeUser(OPERATOR, { email, change: "suspend" }),
    ]) {
      const session = await signIn(email, PASSWORD);
      expect(await statusWith(session)).toBe(200);
      await end();
      expect(await statusWith(session)).toBe(401);
    }
    expect(await signIn(email, PASSWORD)).not.toContain("session-token");
  });

  test("a forwarded address is trusted only when configured, and only as far as the proxies go", async () => {
    const forged = "192.0.2.1";
    const seen = "192.0.2.2";
    async function countedAgainst() {
      await db().rateLimit.deleteMany();
      const headers = { "x-forwarded-for": `${forged}, ${seen}`, "x-extractbench-address": forged };
      await (await fetchPage("/api/v1/benchmarks/open/files/template.jsonl", headers)).text();
      const [{ key }] = await db().rateLimit.findMany();
      return [forged, seen, "127.0.0.1"].find((address) => key.endsWith(hashSecret(address)));
    }
    expect(await countedAgainst()).toBe("127.0.0.1");
    await stop();
    await start({ EXTRACTBENCH_TRUSTED_PROXIES: "1" });
    expect(await countedAgainst()).toBe(seen);
  });
});
