import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PDFDocument } from "@cantoo/pdf-lib";
import { prerender } from "react-dom/static";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { hashSecret } from "@/lib/accounts/secrets";
import { createTeam } from "@/lib/accounts/teams/join";
import { nameStamp } from "@/lib/accounts/teams/name";
import { issueTicket } from "@/lib/accounts/tickets";
import { OPERATOR } from "@/lib/accounts/viewer";
import { settingsStamp } from "@/lib/benchmarks/manage";
import { citeQuerySchema, createCitation } from "@/lib/citations/create";
import { listPath } from "@/lib/formats/disk/files";
import { createBenchmark, takeDecisions } from "@/lib/changes/requests";
import { planned, questionsIn } from "@/lib/testing/changes";
import { packagePath } from "@/lib/runtime/package-root";
import { saveKey } from "@/lib/paid-runs/keys";
import { setupFormat } from "@/lib/paid-runs/setup";
import { reportCell } from "@/lib/truth/report";
import { db, newId, pool } from "@/lib/store/client";
import { createSubmission } from "@/lib/submissions/create";
import { detailsStamp } from "@/lib/submissions/details";
import { profileStamp } from "@/lib/submissions/profile";
import { receiveUpload } from "@/lib/submissions/receive";
import { invoicePredictions, invoices, writeInvoices } from "@/lib/testing/fixtures";
import { ANONYMOUS, finishJobs, useServices } from "@/lib/testing/services";
import { ENDPOINTS } from "./api/_endpoints";
import * as api from "./api/v1/[...path]/route";

const session = vi.hoisted(() => ({ viewer: undefined }));
vi.mock("@/lib/accounts/session", () => ({ currentViewer: async () => session.viewer }));
vi.mock("next/navigation", async (original) => ({
  ...(await original()),
  useRouter: () => ({}),
  usePathname: () => "/",
  useSearchParams: () => new URLSearchParams(),
}));

// eslint-disable-next-line react-hooks/rules-of-hooks -- a test fixture, not a React hook
const services = useServices({
  EXTRACTBENCH_RATE_FACTOR: "1000",
  EXTRACTBENCH_HIDDEN_QUOTA: "1000",
  SMTP_URL: "",
});

// The owner is a member of each benchmark, and owns every submission.
const ADMIN = ["admin"];
const OWNER = ["owner"];
const MAINTAINERS = ["maintainer", ...ADMIN];
const REVIEWERS = ["reviewer", ...MAINTAINERS];
const MEMBERS = ["owner", "member", ...REVIEWERS];
const SIGNED_IN = ["stranger", ...MEMBERS];
const ALL = ["anonymous", ...SIGNED_IN];

/** Who may know that each target exists. */
const KNOWS = {
  site: ALL,
  public: ALL,
  hidden: ALL,
  members: MEMBERS,
  own: MEMBERS,
  private: OWNER,
};
const TARGETS = {
  site: ["site"],
  own: ["own"],
  benchmark: ["public", "hidden", "members"],
  submission: ["public", "hidden", "members", "private"],
};
/** Text by which a target would give itself away. */
const MARKS = {
  members: /Confidential|members-only|MEMBERS-RUN/,
  own: /Bespoke|OWN-RUN/i,
  private: /PRIVATE-RUN/,
};

const DOCUMENT = "shipping/invoice-0";
// The check of an upload shows its sender one of their answers, so none may be right.
const ONE_PREDICTION = invoicePredictions({ seed: "one", accuracy: 0 }, invoices(1));
const viewers = { anonymous: ANONYMOUS };
const targets = {
  site: {},
  absent: { slug: "absent", id: "0".repeat(24), other: "1".repeat(24), flag: "none" },
};

async function spareSubmission({ id }) {
  const original = await db().submission.findUnique({ where: { id } });
  if (!original) return { id };
  const { benchmarkId, ownerId } = original;
  const upload = {
    id: newId(),
    benchmarkId,
    ownerId,
    digest: "",
  };
  await db().upload.create({ data: upload });
  return {
    id: (
      await db().submission.create({
        data: { ...original, id: newId(), uploadId: upload.id, onBoard: false },
      })
    ).id,
  };
}

async function spareUpload({ slug, benchmarkId }) {
  if (!benchmarkId) return { upload: newId(), system: "Spare" };
  const path = `${services.scratch()}.jsonl`;
  writeFileSync(path, ONE_PREDICTION);
  return {
    upload: (await receiveUpload(viewers.owner, slug, await listPath(path))).id,
    system: "Spare",
  };
}

async function spareSystem(at) {
  if (!at.benchmarkId) return { slug: at.slug, id: at.id };
  const { upload } = await spareUpload(at);
  const { id } = await createSubmission(viewers.owner, upload, { system: newId() });
  await finishJobs();
  return { slug: at.slug, id };
}

async function spareMember({ slug, benchmarkId }) {
  const userId = viewers.spare.account.id;
  if (benchmarkId)
    await db().membership.createMany({
      data: { benchmarkId, userId, role: "member" },
      skipDuplicates: true,
    });
  return { slug, user: userId };
}

/** A plan that the maintainer has before them. */
async function spareChange({ slug, benchmarkId }) {
  if (!benchmarkId) return { id: "none" };
  const { maintainer } = viewers;
  return { id: (await planned(maintainer, takeDecisions(maintainer, slug))).id };
}

/** No cap can be kept for it, so it is never sent anything. */
const UNPRICED = { extractor: "openai:unlisted", system: "Unlisted" };

async function spareRun({ benchmarkId }) {
  const id = newId();
  const setup = setupFormat.pack({ ...UNPRICED, instructions: "", category: "" });
  const run = { id, benchmarkId, setup, setupKey: "", versionId: "", state: "stopped" };
  if (benchmarkId) await db().paidRun.create({ data: { ...run, byId: viewers.owner.account.id } });
  return { id };
}

async function spareKey() {
  await saveKey(db(), viewers.owner.account.id, "openai", "not a real key");
  return { provider: "openai" };
}

const spareToken = async () => ({
  id: (
    await db().apiToken.create({
      data: { id: newId(), userId: viewers.owner.account.id, name: "", hash: newId() },
    })
  ).id,
});
const tokenOf = async (kind, subject) =>
  new URL(await issueTicket(kind, subject)).searchParams.get("token");
const invitation = async () => ({
  token: await tokenOf("invite", { benchmarkId: targets.public.benchmarkId, role: "member" }),
});
const resetLink = async () => ({
  token: await tokenOf("reset", { userId: viewers.spare.account.id }),
});
const verifyLink = async () => ({
  token: await tokenOf("verify", { userId: viewers.spare.account.id, email: SPARE }),
});
const spareSession = () =>
  db().session.create({
    data: { id: newId(), userId: viewers.owner.account.id, browser: "" },
    select: { id: true },
  });
const spareInvitation = async ({ slug, benchmarkId }) => ({
  slug,
  invitation: hashSecret(await tokenOf("invite", { benchmarkId, role: "member" })),
});
const citationOf = ({ citation = "0".repeat(16) }) => ({ id: citation });
/** A team that "owner" owns and "spare" is in. Nobody else in the table has any part in it. */
const TEAM = "SECRET-TEAM";
async function spareTeam() {
  const where = { userId: viewers.owner.account.id };
  const team =
    (await db().teamMember.findFirst({ where }))?.teamId ??
    (await createTeam(viewers.owner, { name: TEAM }));
  const user = viewers.spare.account.id;
  await db().teamMember.deleteMany({ where: { userId: user } });
  await db().teamMember.create({ data: { teamId: team, userId: user, role: "owner" } });
  viewers.owner = await services.viewerOf("owner");
  return { team, user, stamp: nameStamp({ name: TEAM }) };
}
async function spareTeamToken() {
  const { team, user } = await spareTeam();
  const data = { id: newId(), userId: team, makerId: user, name: "", hash: newId() };
  return { team, id: (await db().apiToken.create({ data })).id };
}
async function spareTeamInvitation() {
  const { team } = await spareTeam();
  return { team, invitation: hashSecret(await tokenOf("invite", { teamId: team })) };
}
const stampOfRun = async (id) =>
  detailsStamp((await db().submission.findUnique({ where: { id } })) ?? {});
const systemOf = async ({ id }) =>
  (await db().system.findFirst({ where: { submissions: { some: { id } } } })) ?? {
    id,
    slug: "absent",
  };
const systemSlug = async (at) => ({ slug: (await systemOf(at)).slug });
const publicSystem = async (fields) => ({ ...(await systemSlug(targets.public)), ...fields });
async function sameProfile(at) {
  const { id, slug } = await systemOf(at);
  const blank = { kind: "", organisation: "", link: "", reasoning: "", openWeights: "" };
  return { slug, ...blank, stamp: await profileStamp(id) };
}
const both = ({ id, other }) => `${id},${other}`;
const SPARE = "spare@example.com";

/**
 * What is called, what it is aimed at, and who is let in, among those who know of the target.
 * `hidden` is who is let in when the answers are hidden. `input` gives the query, fields or body.
 * `refusal` is what those let in are told, where the input is one that must not be carried out.
 */
// prettier-ignore
const TABLE = [
  ["app/page.tsx", "site", ALL],
  ["app/submit/page.tsx", "site", ALL],
  ["app/methods/page.tsx", "site", ALL],
  ["app/log/page.tsx", "site", ALL],
  ["app/log/page.tsx", "benchmark", ALL, { members: [], input: ({ slug }) => ({ board: slug }) }],
  ["app/feed.xml/route.ts", "site", ALL],
  ["app/sitemap.xml/route.ts", "site", ALL],
  ["app/robots.txt/route.ts", "site", ALL],
  ["app/preview.png/route.ts", "site", ALL],
  ["app/overview/page.tsx", "site", ALL, { input: () => ({ q: "run", chart: "open" }) }],
  ["app/systems/page.tsx", "site", ALL, { input: () => ({ q: "run" }) }],
  ["app/about/page.tsx", "site", ALL],
  ["app/embed/[slug]/[part]/page.tsx", "benchmark", ALL, { members: [], params: { part: "table" } }],
  ["app/signin/page.tsx", "site", ALL, { input: () => ({ next: "/", error: "taken" }) }],
  ["app/register/page.tsx", "site", ALL, { input: () => ({ next: "/" }) }],
  ["app/reset/page.tsx", "site", ALL, { input: resetLink }],
  ["app/join/page.tsx", "site", ALL, { input: invitation }],
  ["app/account/page.tsx", "site", SIGNED_IN],
  ["app/account/verify/page.tsx", "site", SIGNED_IN, { input: verifyLink }],
  ["app/teams/[id]/page.tsx", "site", OWNER, { params: async () => ({ id: (await spareTeam()).team }) }],
  ["app/admin/teams/page.tsx", "site", ADMIN, { input: () => ({ q: "team" }) }],
  ["app/admin/page.tsx", "site", ADMIN, { input: () => ({ q: "example" }) }],
  ["app/benchmarks/[slug]/page.tsx", "benchmark", ALL, { input: () => ({ q: "run", tag: "domain:banking" }) }],
  ["app/benchmarks/[slug]/about/page.tsx", "benchmark", ALL],
  ["app/benchmarks/[slug]/document/page.tsx", "benchmark", ALL, { input: () => ({ id: DOCUMENT }) }],
  ["app/benchmarks/[slug]/documents/page.tsx", "benchmark", ALL],
  ["app/benchmarks/[slug]/domains/[domain]/page.tsx", "benchmark", ALL, { params: { domain: "banking" } }],
  ["app/benchmarks/[slug]/choose/page.tsx", "benchmark", ALL],
  ["app/benchmarks/[slug]/slices/page.tsx", "benchmark", ALL],
  ["app/benchmarks/[slug]/submit/page.tsx", "benchmark", ALL],
  ["app/benchmarks/[slug]/truth/page.tsx", "benchmark", REVIEWERS],
  ["app/benchmarks/[slug]/truth/values/page.tsx", "benchmark", MAINTAINERS, { input: () => ({ id: DOCUMENT }) }],
  ["app/benchmarks/[slug]/rules/page.tsx", "benchmark", MAINTAINERS],
  ["app/benchmarks/[slug]/fields/page.tsx", "benchmark", ALL, { hidden: [] }],
  ["app/benchmarks/[slug]/manage/page.tsx", "benchmark", MAINTAINERS],
  ["app/benchmarks/[slug]/preview.png/route.ts", "benchmark", ALL, { members: [] }],
  ["app/cite/[id]/preview.png/route.ts", "benchmark", ALL, { members: [], params: citationOf }],
  ["app/submissions/[id]/page.tsx", "submission", ALL],
  ["app/submissions/[id]/document/page.tsx", "submission", ALL, { hidden: [], input: () => ({ id: DOCUMENT }) }],
  ["app/submissions/[id]/preview.png/route.ts", "submission", ALL, { members: [], private: [] }],
  ["app/submissions/[id]/mistakes/page.tsx", "submission", ALL, { hidden: [] }],
  ["app/benchmarks/[slug]/mistakes/page.tsx", "benchmark", ALL, { hidden: [] }],
  ["app/cite/[id]/page.tsx", "benchmark", ALL, { params: citationOf }],
  ["app/compare/page.tsx", "submission", ALL, { input: (at) => ({ ids: both(at) }) }],
  ["app/systems/[slug]/preview.png/route.ts", "submission", ALL, { members: [], private: [], params: systemSlug }],
  ["app/systems/[slug]/page.tsx", "submission", ALL, { params: systemSlug }],
  ["app/compare/document/page.tsx", "submission", ALL, { hidden: [], input: (at) => ({ ids: both(at), id: DOCUMENT }) }],

  ["app/test/page.tsx", "site", ALL],
  ["app/benchmarks/[slug]/page.tsx", "own", ALL],
  ["app/benchmarks/[slug]/documents/page.tsx", "own", ALL],
  ["app/benchmarks/[slug]/fields/page.tsx", "own", ALL],
  ["app/benchmarks/[slug]/outputs/page.tsx", "own", ALL],
  ["app/benchmarks/[slug]/rules/page.tsx", "own", ALL],
  ["app/benchmarks/[slug]/truth/page.tsx", "own", REVIEWERS],
  ["app/benchmarks/[slug]/truth/values/page.tsx", "own", REVIEWERS, { input: () => ({ id: DOCUMENT, search: "" }) }],
  ["app/changes/[id]/page.tsx", "own", ["maintainer"], { params: spareChange }],
  ["POST /benchmarks", "site", SIGNED_IN, { input: () => ({ name: "" }), refusal: /name: must hold/ }],
  ["POST /document-checks", "site", SIGNED_IN, { refusal: /No benchmark was found/ }],
  ["POST /document-checks", "own", MAINTAINERS, { query: ({ slug }) => ({ benchmark: slug }), refusal: /No benchmark was found/ }],
  ["POST /benchmarks/{slug}/documents", "own", MAINTAINERS],
  ["GET /imports/{id}", "own", REVIEWERS, { params: ({ jobId = "none" }) => ({ id: jobId }) }],
  ["GET /benchmarks/{slug}/export.zip", "own", ALL],
  ["benchmark#removeBenchmark", "own", MAINTAINERS, { input: ({ slug }) => ({ slug, confirm: "no" }), refusal: /to delete it/ }],
  ["outputs#addSystems", "own", OWNER, { input: spareUpload }],
  ["outputs#setPrice", "own", [...OWNER, ...MAINTAINERS], { input: async ({ id }) => ({ id, pagePrice: "", stamp: await stampOfRun(id) }) }],
  ["outputs#removeSystem", "own", [...OWNER, ...MAINTAINERS], { input: spareSystem }],
  ["truth#draftTruth", "own", MAINTAINERS, { input: ({ slug }) => ({ slug }) }],
  ["truth#answerQuestion", "own", REVIEWERS, { input: ({ slug }) => ({ slug, json: { document: DOCUMENT, keys: ["none"], answer: "each" } }), refusal: /question changed/ }],
  ["truth#passOver", "own", REVIEWERS, { input: ({ slug }) => ({ slug, json: { document: DOCUMENT, key: "none" } }) }],
  ["truth#finishChecking", "own", REVIEWERS, { input: ({ slug }) => ({ slug }) }],
  ["truth#takeAnswersIn", "own", REVIEWERS, { input: ({ slug }) => ({ slug }) }],
  ["changes#planRemoval", "own", MAINTAINERS, { input: ({ slug }) => ({ slug }), refusal: /Tick the documents/ }],
  ["changes#planRemoval", "benchmark", [], { input: ({ slug }) => ({ slug }) }],
  ["changes#planSorting", "own", MAINTAINERS, { input: ({ slug }) => ({ slug }), refusal: /Tick the documents/ }],
  ["changes#planSorting", "benchmark", [], { input: ({ slug }) => ({ slug }) }],
  ["changes#startEmpty", "site", SIGNED_IN, { input: () => ({ name: "" }), refusal: /name: / }],
  ["changes#planDecisions", "own", REVIEWERS, { input: ({ slug }) => ({ slug }) }],
  ["changes#planValues", "own", REVIEWERS, { input: ({ slug }) => ({ slug, json: [] }), refusal: /Nothing has been changed/ }],
  ["changes#planListing", "own", ADMIN, { input: ({ slug }) => ({ slug, name: "Copy", address: "!" }), refusal: /lower-case/ }],
  ["changes#accept", "own", ["maintainer"], { input: async (at) => ({ ...(await spareChange(at)), shown: "another" }), refusal: /plan has changed/ }],
  ["changes#planAgain", "own", ["maintainer"], { input: spareChange }],
  ["changes#discard", "own", ["maintainer"], { input: spareChange }],

  ["app/admin/runs/page.tsx", "site", ADMIN],
  ["app/benchmarks/[slug]/outputs/page.tsx", "benchmark", SIGNED_IN],
  ["GET /extractors", "site", SIGNED_IN, { input: () => ({ q: "gpt" }) }],
  ["POST /benchmarks/{slug}/quotes", "benchmark", SIGNED_IN, { members: MAINTAINERS, input: () => ({ systems: [UNPRICED] }) }],
  ["POST /benchmarks/{slug}/quotes", "own", ["maintainer"], { input: () => ({ systems: [UNPRICED] }) }],
  ["POST /benchmarks/{slug}/runs", "benchmark", SIGNED_IN, { members: MAINTAINERS, input: () => ({ ...UNPRICED, maxCost: 1 }), refusal: /prices are not known/ }],
  ["POST /benchmarks/{slug}/runs", "own", ["maintainer"], { input: () => ({ ...UNPRICED, maxCost: 1 }), refusal: /prices are not known/ }],
  ["runs#start", "own", ["maintainer"], { input: ({ slug }) => ({ json: { benchmarks: [slug], systems: [UNPRICED], maxCost: 1 } }), refusal: /prices are not known/ }],
  ["GET /runs/{id}", "benchmark", OWNER, { params: spareRun }],
  ["GET /runs/{id}", "own", [...OWNER, "maintainer"], { params: spareRun }],
  ["POST /runs/{id}/cancel", "benchmark", OWNER, { params: spareRun }],
  ["GET /submissions/{id}", "benchmark", OWNER, { params: spareRun }],
  ["app/submissions/[id]/page.tsx", "benchmark", OWNER, { params: spareRun }],
  ["GET /submissions/{id}/receipt.json", "submission", ALL, { refusal: /no such receipt/ }],
  ["runs#cancel", "benchmark", OWNER, { input: spareRun }],
  ["runs#score", "benchmark", OWNER, { input: spareRun, refusal: /stopped with answers/ }],
  ["runs#discard", "benchmark", OWNER, { input: spareRun }],
  ["runs#removeKey", "site", OWNER, { input: spareKey }],

  ["app/api/health/route.ts", "site", ALL],
  ["GET /openapi.json", "site", ALL],
  ["GET /benchmarks", "site", ALL],
  ["GET /submissions", "site", SIGNED_IN],
  ["GET /metrics", "site", ADMIN],
  ["GET /imports/{id}", "site", ADMIN, { params: { id: "an-import" } }],
  ["POST /imports", "site", ADMIN, { input: () => ({ slug: "Not a slug", name: "A" }), refusal: /slug: must be/ }],
  ["GET /benchmarks/{slug}", "benchmark", ALL],
  ["GET /benchmarks/{slug}/choose", "benchmark", ALL],
  ["GET /benchmarks/{slug}/leaderboard", "benchmark", ALL, { input: () => ({ q: "", category: "", mix: "", tag: "" }) }],
  ["GET /benchmarks/{slug}/leaderboard", "benchmark", ALL, { input: () => ({ format: "csv", version: "1" }) }],
  ["GET /benchmarks/{slug}/documents", "benchmark", ALL],
  ["GET /benchmarks/{slug}/schema", "benchmark", ALL, { input: () => ({ document: DOCUMENT }) }],
  ["GET /benchmarks/{slug}/instructions", "benchmark", ALL, { input: () => ({ document: DOCUMENT }) }],
  ["GET /benchmarks/{slug}/file", "benchmark", ALL, { input: () => ({ document: DOCUMENT }) }],
  ["GET /benchmarks/{slug}/pdf", "benchmark", ALL, { input: () => ({ document: DOCUMENT }) }],
  ["GET /benchmarks/{slug}/cells", "benchmark", ALL, { hidden: REVIEWERS, input: () => ({ document: DOCUMENT, search: "" }) }],
  ["GET /benchmarks/{slug}/cells", "submission", ALL, { hidden: [], input: ({ id }) => ({ document: DOCUMENT, ids: id }) }],
  ["GET /benchmarks/{slug}/files/{file}", "benchmark", ALL, { params: { file: "inputs.zip" } }],
  ["GET /benchmarks/{slug}/files/{file}", "benchmark", ALL, { params: { file: "template.jsonl" } }],
  ["GET /benchmarks/{slug}/files/{file}", "benchmark", ALL, { params: { file: "sample.jsonl" }, hidden: [] }],
  ["GET /benchmarks/{slug}/files/{file}", "benchmark", ALL, { params: { file: "sidecars.zip" }, hidden: REVIEWERS }],
  ["POST /benchmarks/{slug}/uploads", "benchmark", SIGNED_IN],
  ["POST /benchmarks/{slug}/submissions", "benchmark", SIGNED_IN, { input: () => ({ system: "Sent", notes: "", link: "" }) }],
  ["GET /overview", "site", ALL],
  ["GET /systems", "site", ALL, { input: () => ({ q: "run" }) }],
  ["GET /systems/{slug}", "submission", ALL, { params: systemSlug }],
  ["POST /benchmarks/{slug}/citations", "benchmark", ALL, { members: [], input: () => ({ q: "run", tag: "domain:banking" }) }],
  ["GET /citations/{id}", "benchmark", ALL, { params: citationOf }],
  ["GET /citations/{id}/archive.zip", "benchmark", ALL, { params: citationOf }],
  ["GET /compare", "submission", ALL, { input: (at) => ({ ids: both(at) }) }],
  ["GET /submissions/{id}", "submission", ALL],
  ["GET /submissions/{id}/files.zip", "submission", OWNER],
  ["GET /submissions/{id}/repeats", "submission", ALL],
  ["GET /submissions/{id}/badge.svg", "submission", ALL],
  ["GET /benchmarks/{slug}/tables", "benchmark", ALL, { hidden: REVIEWERS, input: () => ({ document: DOCUMENT, search: "" }) }],
  ["GET /benchmarks/{slug}/tables", "submission", ALL, { hidden: [], input: ({ id }) => ({ document: DOCUMENT, ids: id }) }],
  ["GET /benchmarks/{slug}/preview", "benchmark", ALL, { input: () => ({ document: DOCUMENT }), refusal: /no preview/ }],
  ["GET /submissions/{id}/mistakes", "submission", ALL, { hidden: [] }],
  ["GET /submissions/{id}/cells.csv", "submission", ALL, { hidden: [] }],
  ["PATCH /submissions/{id}", "submission", OWNER, { input: () => ({ notes: "Edited", organisation: "", category: "" }) }],
  ["DELETE /submissions/{id}", "submission", OWNER, { params: spareSubmission }],

  ["account#signUp", "site", ALL, { input: () => ({ email: SPARE, name: "A", password: "short" }), refusal: /at least 10/ }],
  ["account#askForReset", "site", ALL, { input: () => ({ email: SPARE }), refusal: /sends no email/ }],
  ["account#setPassword", "site", ALL, { input: () => ({ token: "none", password: "long enough" }), refusal: /has expired/ }],
  ["account#acceptLink", "site", SIGNED_IN, { input: invitation }],
  ["account#saveName", "site", SIGNED_IN, { input: () => ({ name: "A", was: "Another" }), refusal: /Reload it/ }],
  ["account#saveEmail", "site", SIGNED_IN, { input: () => ({ email: SPARE, current: "" }), refusal: /that it is you/ }],
  ["account#savePassword", "site", SIGNED_IN, { input: () => ({ password: "long enough" }), refusal: /that it is you/ }],
  ["account#askForVerification", "site", SIGNED_IN, { refusal: /sends no email/ }],
  ["account#confirmEmail", "site", SIGNED_IN, { input: verifyLink, refusal: /for another account/ }],
  ["account#removeSession", "site", OWNER, { input: spareSession }],
  ["account#removeOtherSessions", "site", SIGNED_IN],
  ["account#makeToken", "site", SIGNED_IN, { input: () => ({ name: "CI" }) }],
  ["account#removeToken", "site", OWNER, { input: spareToken }],
  ["account#removeAccount", "site", SIGNED_IN, { input: () => ({ email: SPARE }), refusal: /Type this account's email/ }],
  ["team#makeTeam", "site", SIGNED_IN, { input: () => ({ name: "!" }), refusal: /must hold a letter/ }],
  ["team#saveTeamName", "site", OWNER, { input: async () => ({ ...(await spareTeam()), name: TEAM }) }],
  ["team#removeTeam", "site", OWNER, { input: async () => ({ ...(await spareTeam()), confirm: "no" }), refusal: /to delete the team/ }],
  ["team#setVerified", "site", ADMIN, { input: async () => ({ ...(await spareTeam()), verified: false }) }],
  ["team#makeInvitation", "site", OWNER, { input: spareTeam }],
  ["team#removeInvitation", "site", OWNER, { input: spareTeamInvitation }],
  ["team#setRole", "site", OWNER, { input: async () => ({ ...(await spareTeam()), role: "member" }) }],
  ["team#dismissMember", "site", OWNER, { input: spareTeam }],
  ["team#leave", "site", OWNER, { input: spareTeam }],
  ["team#makeTeamToken", "site", OWNER, { input: async () => ({ ...(await spareTeam()), name: "CI" }) }],
  ["team#removeTeamToken", "site", OWNER, { input: spareTeamToken }],
  ["team#resumeToken", "site", OWNER, { input: spareTeamToken }],
  ["team#handOverSystem", "site", OWNER, { input: async () => ({ ...(await spareTeam()), system: "none" }), refusal: /no such system/ }],
  ["team#handOverBenchmark", "benchmark", [], { input: async ({ slug }) => ({ ...(await spareTeam()), slug }) }],
  ["admin#installBenchmark", "site", ADMIN, { input: () => ({ slug: "new", source: "/a/path" }), refusal: /source: must be/ }],
  ["admin#saveSiteDetails", "site", ADMIN, { input: () => ({ name: "A", operator: "", contact: "nowhere", privacy: "" }), refusal: /contact: must be/ }],
  ["admin#switchDailyCheck", "site", ADMIN, { input: () => ({ on: "false" }) }],
  ["admin#checkSources", "site", ADMIN],
  ["admin#sizeOfficial", "site", ADMIN, { input: () => ({ slug: "open" }), refusal: /not an official board/ }],
  ["admin#installOfficial", "site", ADMIN, { input: () => ({ slug: "open" }), refusal: /not waiting for an answer/ }],
  ["admin#cancelOfficial", "site", ADMIN, { input: () => ({ slug: "open" }), refusal: /not an official board/ }],
  ["admin#restoreTable", "site", ADMIN, { input: () => ({ slug: "open" }) }],
  ["admin#loadTable", "site", ADMIN, { input: () => ({ slug: "open", source: "A" }), refusal: /file: is required/ }],
  ["admin#addGrant", "site", ADMIN, { input: () => ({ email: SPARE, name: "Nobody's" }), refusal: /No reported system/ }],
  ["admin#removeGrant", "site", ADMIN, { input: () => ({ userId: "a", key: "b" }), refusal: /no such grant/ }],
  ["admin#generateBenchmark", "site", ADMIN, { input: () => ({ slug: "open", name: "A" }), refusal: /already used/ }],
  ["admin#changeAccount", "site", ADMIN, { input: () => ({ email: SPARE, change: "reinstate" }) }],
  ["admin#makeResetLink", "site", ADMIN, { input: () => ({ email: SPARE }) }],
  ["benchmark#saveSettings", "benchmark", MAINTAINERS, { input: ({ slug, name }) => ({ slug, name, description: "", dailyQuota: "", stamp: settingsStamp({ name, description: "", dailyQuota: null }) }) }],
  ["benchmark#saveVisibility", "benchmark", MAINTAINERS, { input: ({ slug, membersOnly }) => ({ slug, visibility: membersOnly ? "members" : "public" }) }],
  ["benchmark#scoreVersionAgain", "benchmark", MAINTAINERS, { input: ({ slug }) => ({ slug }) }],
  ["members#makeInvitation", "benchmark", MAINTAINERS, { input: ({ slug }) => ({ slug, role: "member" }) }],
  ["members#removeInvitation", "benchmark", MAINTAINERS, { input: spareInvitation }],
  ["members#setRole", "benchmark", MAINTAINERS, { input: async (at) => ({ ...(await spareMember(at)), was: "member", role: "member" }) }],
  ["members#dismissMember", "benchmark", MAINTAINERS, { input: spareMember }],
  ["benchmark#saveJudge", "benchmark", ADMIN, { input: ({ slug }) => ({ slug, judge: "" }), refusal: /declared scoring rules/ }],
  ["benchmark#removeBenchmark", "benchmark", ADMIN, { input: ({ slug }) => ({ slug, confirm: "no" }), refusal: /to delete it/ }],
  ["cite#citeRanking", "benchmark", ALL, { members: [], input: ({ slug }) => ({ slug, view: "?q=run" }) }],
  ["cells#reportFault", "benchmark", SIGNED_IN, { hidden: REVIEWERS, input: ({ slug }) => ({ slug, document: DOCUMENT, path: "total", note: "No" }) }],
  ["truth#lookForFaults", "benchmark", REVIEWERS, { input: ({ slug }) => ({ slug }) }],
  ["truth#answerQuestion", "benchmark", REVIEWERS, { input: ({ slug, flag }) => ({ slug, json: { document: DOCUMENT, keys: [flag], answer: { text: "Acme" } } }) }],
  ["changes#planDecisions", "benchmark", MAINTAINERS, { input: ({ slug }) => ({ slug }) }],
  ["changes#planValues", "benchmark", MAINTAINERS, { input: ({ slug }) => ({ slug, json: [] }), refusal: /Nothing has been changed/ }],
  ["changes#planRules", "benchmark", MAINTAINERS, { input: ({ slug }) => ({ slug, json: { rules: [] } }), refusal: /at least one field/ }],
  ["fields#planFields", "benchmark", MAINTAINERS, { input: ({ slug }) => ({ slug, json: { set: "kind:", text: "{" } }) }],
  ["fields#readFile", "benchmark", MAINTAINERS, { input: ({ slug }) => ({ slug }), refusal: /file: is required/ }],
  ["submission#submitRun", "benchmark", OWNER, { input: spareUpload }],
  ["submission#setPublished", "submission", OWNER, { input: ({ id, published }) => ({ id, published }) }],
  ["compare#combine", "submission", SIGNED_IN, { hidden: [], input: (at) => ({ ids: both(at) }) }],
  ["system#saveProfile", "submission", OWNER, { input: sameProfile }],
  ["system#saveProduct", "site", ADMIN, { input: () => publicSystem({ name: "" }), refusal: /name: / }],
  ["system#joinProduct", "site", ADMIN, { input: () => publicSystem({ product: "absent" }), refusal: /no such system/ }],
  ["system#leaveProduct", "site", ADMIN, { input: () => publicSystem() }],
  ["system#setPinned", "submission", OWNER, { input: ({ id }) => ({ id, pinned: false }) }],
  ["submission#editRun", "submission", OWNER, { input: async ({ id }) => ({ id, notes: "Edited", stamp: await stampOfRun(id) }) }],
  ["submission#deleteRun", "submission", OWNER, { input: spareSubmission }],
  ["submission#moderateRun", "submission", ADMIN, { input: ({ id }) => ({ id, decision: "unverify" }) }],
].map(([name, scope, who, options]) => ({ name, scope, who, ...options }));

// The first only hands over to ENDPOINTS. The second is next-auth's, takes no viewer, and is tried
// in site.slow.db.test.ts.
const WITHOUT_A_ROW = ["app/api/v1/[...path]/route.ts", "app/api/auth/[...nextauth]/route.ts"];

const sources = ["app", "components", "lib"]
  .flatMap((folder) =>
    readdirSync(packagePath(folder), { recursive: true }).map((name) => `${folder}/${name}`),
  )
  .filter((name) => /(?<!\.test)\.[jt]sx?$/.test(name));
const load = (file) => import(/* @vite-ignore */ packagePath(file));
const actions = new Map();

beforeAll(async () => {
  for (const file of sources.filter((each) =>
    /^\s*["']use server["']/m.test(readFileSync(packagePath(each), "utf8")),
  )) {
    // An action declared inside a component is not exported, so it could never be given a row.
    expect(readFileSync(packagePath(file), "utf8"), file).toMatch(/^"use server"/);
    for (const [name, action] of Object.entries(await load(file)))
      actions.set(`${file.replace(/^components\/|\/actions\.ts$/g, "")}#${name}`, action);
  }

  for (const name of [...SIGNED_IN, "spare"]) await services.user(name, name === "admin");
  const folder = writeInvoices(services.scratch(), invoices(20));
  const pdf = await PDFDocument.create();
  pdf.addPage();
  writeFileSync(join(folder, `${DOCUMENT}.pdf`), await pdf.save());
  const boards = {
    public: { slug: "open", name: "Open", membersOnly: false },
    hidden: { slug: "blind", name: "Blind", membersOnly: false, hidden: true },
    members: { slug: "members-only", name: "Confidential", membersOnly: true },
  };
  for (const [kind, board] of Object.entries(boards)) {
    const { benchmarkId } = await services.importFolder(folder, board);
    targets[kind] = { ...board, benchmarkId, published: true };
    for (const name of ["owner", "member", "reviewer", "maintainer"]) {
      const userId = (await services.viewerOf(name)).account.id;
      await db().membership.create({
        data: { benchmarkId, userId, role: name === "owner" ? "member" : name },
      });
    }
  }
  for (const name of [...SIGNED_IN, "spare"]) viewers[name] = await services.viewerOf(name);

  const run = (viewer, slug, system, publish) =>
    services.submit(
      viewer,
      slug,
      { system, publish },
      invoicePredictions({ seed: system, accuracy: 0.7 }, invoices(20)),
    );
  for (const kind of Object.keys(boards)) {
    const { slug } = targets[kind];
    await reportCell(viewers.admin, slug, { document: DOCUMENT, path: "vendor", note: "Doubtful" });
    Object.assign(targets[kind], {
      id: await run(viewers.owner, slug, `${kind.toUpperCase()}-RUN`, true),
      other: await run(OPERATOR, slug, "Baseline", true),
      flag: (await questionsIn(viewers.admin, slug, "open"))[0].key,
    });
  }
  // The members-only board was cited while it was public.
  const setVisibility = (visibility) =>
    db().benchmark.update({ where: { id: targets.members.benchmarkId }, data: { visibility } });
  await setVisibility("public");
  for (const [kind, { slug }] of Object.entries(boards))
    targets[kind].citation = await createCitation(ANONYMOUS, slug, citeQuerySchema.parse({}));
  await setVisibility("members");
  const made = await createBenchmark(
    viewers.maintainer,
    { name: "Bespoke" },
    await listPath(folder),
    { automatic: true },
  );
  await finishJobs();
  const own = await db().benchmark.findUnique({ where: { slug: made.slug } });
  for (const name of ["owner", "member", "reviewer"]) {
    const role = name === "owner" ? "member" : name;
    await db().membership.create({
      data: { benchmarkId: own.id, userId: viewers[name].account.id, role },
    });
  }
  for (const name of MEMBERS) viewers[name] = await services.viewerOf(name);
  const id = await run(viewers.owner, own.slug, "OWN-RUN", false);
  targets.own = { id, slug: own.slug, benchmarkId: own.id, jobId: made.id };
  targets.private = {
    ...targets.public,
    id: await run(viewers.owner, "open", "PRIVATE-RUN", false),
    published: false,
  };
  await db().change.create({
    data: {
      id: "an-import",
      kind: "import",
      status: "applied",
      slug: "open",
      request: Buffer.of(),
    },
  });
});

const textOf = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));

function formOf(input) {
  const form = new FormData();
  for (const [name, value] of Object.entries(input)) form.set(name, textOf(value));
  return form;
}

async function answerOf(response) {
  const text = await response.text();
  if (response.status >= 500) throw new Error(`${response.status} ${text}`);
  return {
    ok: response.ok,
    text: `${response.status} ${JSON.stringify([...response.headers])} ${text}`,
  };
}

async function callPage(file, params, input) {
  const { default: Page, generateMetadata } = await load(file);
  const encoded = Object.entries(params).map(([key, value]) => [
    key,
    encodeURIComponent(textOf(value).toWellFormed()),
  ]);
  const props = {
    params: Promise.resolve(Object.fromEntries(encoded)),
    searchParams: Promise.resolve(input),
  };
  const metadata = JSON.stringify(await generateMetadata?.(props));
  try {
    const page = await Page(props);
    const html = await new Response(
      (await prerender(page, { onError: expect.unreachable })).prelude,
    ).text();
    return {
      ok: !/This view cannot be shown|comparison was left out/.test(html),
      text: metadata + html,
    };
  } catch (error) {
    if (!/^NEXT_(HTTP_ERROR_FALLBACK;404|REDIRECT;\w+;\/signin)/.test(error.digest)) throw error;
    return { ok: false, text: metadata + error.digest };
  }
}

function callEndpoint(name, params, input, query) {
  const { method, path, form, body } = ENDPOINTS.find(
    (each) => `${each.method} ${each.path}` === name,
  );
  const segments = path.slice(1).split("/");
  const init = { method, headers: { "sec-fetch-site": "same-origin" } };
  if (body) init.body = JSON.stringify(input);
  if (form)
    (init.body = formOf(input)).set("file", new Blob([ONE_PREDICTION]), "predictions.jsonl");
  const request = new Request(
    `http://site.test/api/v1/x?${new URLSearchParams(init.body ? query : input)}`,
    init,
  );
  const filled = segments.map((part) => (part.startsWith("{") ? params[part.slice(1, -1)] : part));
  return api[method](request, { params: Promise.resolve({ path: filled }) }).then(answerOf);
}

async function call(name, who, { params, input, query }) {
  session.viewer = viewers[who];
  if (name.endsWith(".tsx")) return callPage(name, params, input);
  if (name.endsWith("route.ts"))
    return answerOf(await (await load(name)).GET(new Request("http://site.test/"), { params }));
  if (!actions.has(name)) return callEndpoint(name, params, input, query);
  const result = await actions.get(name)(formOf(input));
  return { ok: !result.error, text: JSON.stringify(result) };
}

async function requestOf({ params, input, query }, target) {
  const own = typeof params === "function" ? await params(target) : params;
  return {
    params: { slug: target.slug, id: target.id, ...own },
    input: (await input?.(target)) ?? {},
    query: query?.(target),
  };
}

const GUARDED = [
  "User",
  "Session",
  "ApiToken",
  "Ticket",
  "Membership",
  "Team",
  "TeamMember",
  "SavedKey",
  "RunOrder",
  "PaidRun",
  "Upload",
  "Submission",
  "Review",
  "Flag",
  "AuditEvent",
];

async function stored() {
  const digests = GUARDED.map(
    (table) => `(SELECT md5(string_agg(t::text, '' ORDER BY t::text)) FROM "${table}" t)`,
  );
  return (await pool().query(`SELECT ARRAY[${digests}] AS digests`)).rows[0].digests;
}

test("every page, image, route and action has a row, and every row has its subject", () => {
  const found = [
    ...sources.filter((name) =>
      /^app\/([^_/][^/]*\/)*(page|route|(opengraph|twitter)-image|sitemap)\.\w+$/.test(name),
    ),
    ...ENDPOINTS.map(({ method, path }) => `${method} ${path}`),
    ...actions.keys(),
  ];
  expect(found.sort()).toEqual(
    [...new Set(TABLE.map(({ name }) => name)), ...WITHOUT_A_ROW].sort(),
  );
});

describe.each(TABLE)("$name", (row) => {
  test.each(TARGETS[row.scope])("on the %s target", async (kind) => {
    const admitted = (row[kind] ?? row.who).filter((who) => KNOWS[kind].includes(who));
    const expectNoMarks = (who, { text }) => {
      for (const [secret, mark] of Object.entries(MARKS))
        if (!KNOWS[secret].includes(who)) expect(text, who).not.toMatch(mark);
      if (kind === "hidden" && !REVIEWERS.includes(who)) expect(text, who).not.toContain("GOLDEN");
    };

    // A private submission's benchmark is there for anyone to see.
    const ghost =
      kind === "private"
        ? { ...targets.absent, slug: targets.private.slug, other: targets.private.other }
        : targets.absent;
    const request = await requestOf(row, targets[kind]);
    const absent = await requestOf(row, ghost);
    await finishJobs();
    const before = await stored();
    for (const who of ALL.filter((each) => !admitted.includes(each))) {
      const answer = await call(row.name, who, request);
      expect(answer.ok, `${who} is refused`).toBe(false);
      expect(answer.text, who).toMatch(
        /404|signin|Sign in first|session has ended|upload has expired|no such|Only its owner|benchmark's maintainers|not on this site/,
      );
      expectNoMarks(who, answer);
      if (!KNOWS[kind].includes(who))
        expect(answer, who).toEqual(await call(row.name, who, absent));
    }
    expect(await stored()).toEqual(before);

    for (const who of admitted) {
      const answer = await call(row.name, who, await requestOf(row, targets[kind]));
      if (row.refusal) expect(answer.text, who).toMatch(row.refusal);
      else expect(answer.ok, `${who}: ${answer.text.slice(0, 300)}`).toBe(true);
      expectNoMarks(who, answer);
    }
  });
});

/** Copies of a request, each with one text spoilt. */
function spoilt(value, text) {
  if (typeof value !== "object") return value === undefined ? [] : [`${value}${text}`];
  return Object.keys(value).flatMap((key) =>
    spoilt(value[key], text).map((each) => ({ ...value, [key]: each })),
  );
}

test.each(TABLE)("NUL and lone surrogates are no fault of the site's in $name", async (row) => {
  const who = row.who.includes("owner") ? "owner" : "admin";
  const { params, input } = await requestOf(
    row,
    row.scope === "own" ? targets.own : targets.public,
  );
  const named = Object.entries(params).filter(([key]) =>
    new RegExp(`[[{]${key}[\\]}]`).test(row.name),
  );
  for (const text of ["\0", "\ud800"])
    for (const request of spoilt({ params: Object.fromEntries(named), input }, text))
      await expect(call(row.name, who, request)).resolves.toHaveProperty("ok");
});

test("a cookie counts for a change only when the request comes from the site itself", async () => {
  session.viewer = viewers.owner;
  const edit = (headers) =>
    api.PATCH(new Request("http://site.test/", { method: "PATCH", body: "{}", headers }), {
      params: Promise.resolve({ path: ["submissions", targets.public.id] }),
    });
  expect((await edit({ origin: "http://site.test", host: "site.test" })).status).toBe(200);
  for (const headers of [
    {},
    { "sec-fetch-site": "cross-site" },
    { origin: "http://other.test", host: "site.test" },
  ])
    expect((await edit(headers)).status).toBe(401);
});
