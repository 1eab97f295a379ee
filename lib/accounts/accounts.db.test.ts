import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { download } from "../benchmarks/downloads";
import { updateBenchmark } from "../benchmarks/manage";
import { findVersion } from "../benchmarks/versions";
import { listPath } from "../formats/disk/files";
import { folderWith, refusal } from "../formats/test-files";
import { awaitJob } from "../jobs/queue";
import { ownSubmissions } from "../leaderboard/runs/own-runs";
import { readSubmission } from "../leaderboard/runs/submission";
import { db, newId } from "../store/client";
import { changeSubmission, deleteSubmission } from "../submissions/change";
import { createSubmission } from "../submissions/create";
import { deleteAccount } from "../submissions/delete-account";
import { moderateSubmission } from "../submissions/moderate";
import { quotaLeft } from "../submissions/quota";
import { admitUpload, receiveUpload } from "../submissions/receive";
import { scoreJob } from "../submissions/score-job";
import { invoicePredictions, invoices, writeInvoices } from "../testing/fixtures";
import { ANONYMOUS, boardOf, finishJobs, useServices } from "../testing/services";
import { findBenchmark } from "./access";
import { adminOverview, changeUser, issueResetLink } from "./administer";
import { audit } from "./audit";
import { invite, removeMember } from "./members";
import { resetPassword } from "./password-reset";
import { accountOfSession, startSession } from "./sessions";
import { acceptTicket, firstAdminLink } from "./tickets";
import { accountOfToken, createToken, listTokens, revokeToken } from "./tokens";
import { register, signInWithGithub, signInWithPassword } from "./users";
import { OPERATOR } from "./viewer";

const { user, viewerOf, importFolder, scratch, submit } = useServices();
afterEach(() => void vi.unstubAllEnvs());

const DOCUMENTS = invoices(4);
const PASSWORD = "correct horse battery";
const USED = refusal("not_found", /used or has expired/);
const tokenOf = (link) => new URL(link).searchParams.get("token");
const answers = (seed, accuracy = 0.7) => invoicePredictions({ seed, accuracy }, DOCUMENTS);
const visibilityOf = async (id) => (await db().submission.findUnique({ where: { id } })).visibility;
const systemsOn = async (slug) => (await boardOf(slug)).shown.map(({ system }) => system);
const upload = async (viewer, slug, content) =>
  (await receiveUpload(viewer, slug, await listPath(folderWith({ "run.jsonl": content })))).id;

async function newBoard(options = {}) {
  const slug = newId();
  await importFolder(writeInvoices(scratch(), DOCUMENTS), { slug, ...options });
  return slug;
}

const setQuota = (slug, dailyQuota) =>
  updateBenchmark(OPERATOR, slug, { name: "A", description: "", dailyQuota });

let admin, ann, bob, firstLinks;
beforeAll(async () => {
  admin = await user("admin");
  ann = await user("ann");
  bob = await user("bob");
  const link = await firstAdminLink();
  const second = await firstAdminLink();
  firstLinks = [link, second].map(tokenOf);
  await acceptTicket(admin, firstLinks[0]);
  admin = await viewerOf("admin");
});

describe("links", () => {
  test("the first admin's link works once, and voids the others", async () => {
    expect(admin.account.isAdmin).toBe(true);
    for (const token of firstLinks)
      await expect(acceptTicket(ann, token)).rejects.toMatchObject(USED);
    expect(await firstAdminLink()).toBeUndefined();
  });

  test("an invitation admits one of those who race for it, and never lowers a role", async () => {
    const slug = await newBoard({ membersOnly: true });
    const { id } = await findBenchmark(admin, slug);
    const token = tokenOf(await invite(admin, slug, { role: "reviewer" }));
    await expect(resetPassword({ token, password: PASSWORD })).rejects.toMatchObject(USED);
    await Promise.allSettled([ann, bob].map((viewer) => acceptTicket(viewer, token)));
    const [member, ...others] = await db().membership.findMany({
      where: { benchmarkId: id },
      include: { user: true },
    });
    expect([member.role, others]).toEqual(["reviewer", []]);

    await acceptTicket(
      await viewerOf(member.user.name),
      tokenOf(await invite(admin, slug, { role: "member" })),
    );
    expect((await viewerOf(member.user.name)).account.roles[id]).toBe("reviewer");
    await removeMember(admin, slug, member.userId);
    await expect(findBenchmark(await viewerOf(member.user.name), slug)).rejects.toMatchObject({
      code: "not_found",
    });
  });

  test("an expired link does not work", async () => {
    const token = tokenOf(await issueResetLink(admin, "ann@example.com"));
    await db().ticket.updateMany({ data: { expiresAt: new Date(0) } });
    await expect(resetPassword({ token, password: PASSWORD })).rejects.toMatchObject(USED);
  });

  test("whoever loses a right cannot come back by a link that they kept", async () => {
    const link = await issueResetLink(await user("deputy", true), "admin@example.com");
    await changeUser(admin, { email: "deputy@example.com", change: "demote" });
    await expect(resetPassword({ token: tokenOf(link), password: PASSWORD })).rejects.toMatchObject(
      USED,
    );

    const slug = await newBoard();
    await acceptTicket(
      await user("keeper"),
      tokenOf(await invite(admin, slug, { role: "maintainer" })),
    );
    const kept = await invite(await viewerOf("keeper"), slug, { role: "maintainer" });
    await changeUser(admin, { email: "keeper@example.com", change: "suspend" });
    await expect(acceptTicket(bob, tokenOf(kept))).rejects.toMatchObject(USED);
  });
});

describe("accounts", () => {
  test("a token is stored only as a hash, and only its owner revokes it", async () => {
    const token = await createToken(ann, { name: "CI" });
    expect(JSON.stringify(await db().apiToken.findMany())).not.toContain(token.slice(3));
    const [{ id }] = await listTokens(ann);
    await expect(revokeToken(bob, id)).rejects.toMatchObject({ code: "not_found" });
    expect((await accountOfToken(token)).name).toBe("ann");
    await revokeToken(ann, id);
    await expect(accountOfToken(token)).rejects.toMatchObject({ code: "unauthenticated" });
  });

  test("a reset by an admin's link works once, and ends sessions, tokens and the old password", async () => {
    const email = "cat@example.com";
    await register(ANONYMOUS, { email: " Cat@Example.com", name: "cat", password: PASSWORD });
    const cat = await signInWithPassword("home", { email, password: PASSWORD });
    const session = await startSession(cat, "");
    expect(cat.passwordHash).toMatch(/^scrypt\$/);
    const apiToken = await createToken(await viewerOf("cat"), { name: "CI" });
    const reset = {
      token: tokenOf(await issueResetLink(admin, email)),
      password: "a new password",
    };
    await resetPassword(reset);

    expect(await accountOfSession(session)).toBeNull();
    // A sign-in whose password was checked just before the reset.
    await expect(startSession(cat, "")).rejects.toMatchObject({ code: "unauthenticated" });
    await expect(accountOfToken(apiToken)).rejects.toMatchObject({ code: "unauthenticated" });
    await expect(signInWithPassword("home", { email, password: PASSWORD })).rejects.toThrow(
      /is wrong/,
    );
    await expect(resetPassword(reset)).rejects.toMatchObject(USED);
  });

  test("suspension stops sessions for good, and tokens until it is lifted", async () => {
    const eve = await user("eve");
    const token = await createToken(eve, { name: "CI" });
    const session = await startSession(
      await db().user.findUnique({ where: { id: eve.account.id } }),
      "",
    );
    await changeUser(admin, { email: "eve@example.com", change: "suspend" });
    await expect(accountOfToken(token)).rejects.toMatchObject({ code: "unauthenticated" });
    await changeUser(admin, { email: "eve@example.com", change: "reinstate" });
    expect((await accountOfToken(token)).name).toBe("eve");
    expect(await accountOfSession(session)).toBeNull();
  });

  test("GitHub never takes over an account, and needs a verified email", async () => {
    const signIn = (githubId, email, verified, name = "Someone") =>
      signInWithGithub({ githubId, name, emails: [{ email, verified, primary: true }] });
    expect(await signIn("1", "ann@example.com", false)).toBe("unverified");
    expect(await signIn("1", "ANN@example.com", true)).toBe("taken");
    const made = await signIn("2", "fay@example.com", true, "");
    expect(made.name).toBe("fay");
    expect((await signIn("2", "ann@example.com", true)).id).toBe(made.id);
    expect((await signIn("3", "gus@example.com", true, `${"x".repeat(79)}😀\0`)).name).toBe("gus");
    await changeUser(admin, { email: "fay@example.com", change: "suspend" });
    expect(await signIn("2", "fay@example.com", true)).toBe("suspended");
  });

  test("the only admin can be neither demoted nor deleted", async () => {
    const email = "admin@example.com";
    await expect(changeUser(admin, { email, change: "demote" })).rejects.toMatchObject({
      code: "conflict",
    });
    await expect(deleteAccount(admin, { email })).rejects.toMatchObject({ code: "conflict" });
  });

  test("deleting an account removes its work, frees no quota, and leaves no version waiting", async () => {
    const slug = await newBoard();
    const hal = await user("hal");
    const id = await submit(hal, slug, { system: "Hal", publish: true }, answers("hal"));
    expect(await systemsOn(slug)).toEqual(["Hal"]);
    const benchmark = await findBenchmark(hal, slug);
    const live = await db().version.findFirst({ where: { benchmarkId: benchmark.id } });
    const scorings = { create: { id: newId(), submissionId: id } };
    await db().version.create({
      data: { ...live, id: newId(), number: 2, status: "pending", scorings },
    });

    await audit(hal, "change password", "hal@example.com not shal@example.com");
    await deleteAccount(hal, { email: "hal@example.com" });
    const gone = `account ${hal.account.id}`;
    expect(
      await db().auditEvent.findFirst({ where: { action: "change password", actor: gone } }),
    ).toMatchObject({ subject: `${gone} not shal@example.com` });
    expect((await findVersion(benchmark)).number).toBe(2);
    expect((await boardOf(slug, { version: 1 })).shown).toEqual([]);
    expect(await db().upload.count({ where: { benchmarkId: benchmark.id } })).toBe(0);
    expect(await quotaLeft(await user("hal"), benchmark)).toMatchObject({
      quota: 100,
      left: 99,
    });
  });
});

describe("rate limits", () => {
  const TOO_MANY = { code: "too_many", retryAfterSeconds: expect.any(Number) };

  test("guessing a password is stopped, without locking its owner out elsewhere", async () => {
    vi.stubEnv("EXTRACTBENCH_RATE_FACTOR", "0.1");
    const guess = (address) =>
      signInWithPassword(address, { email: "ann@example.com", password: "a guess" });
    await expect(guess("here")).rejects.toMatchObject({ code: "unauthenticated" });
    await expect(guess("here")).rejects.toMatchObject(TOO_MANY);
    await expect(guess("there")).rejects.toMatchObject({ code: "unauthenticated" });
  });

  test("sign-ups, uploads, downloads and new slices are limited", async () => {
    const slug = await newBoard();
    const id = await submit(ann, slug, { system: "A" }, answers("1"));
    vi.stubEnv("EXTRACTBENCH_RATE_FACTOR", "0.001");
    const unseen = ["length:long", "length:short"];
    for (const attempt of [
      () => register(ANONYMOUS, { email: "new@example.com", name: "New", password: PASSWORD }),
      () => admitUpload(ann, slug),
      () => readSubmission(ann, id, { tag: ["length:long"] }),
      () => download(ANONYMOUS, slug, "template.jsonl"),
      () => boardOf(slug, { tag: unseen.pop() }, ANONYMOUS),
    ]) {
      // No factor closes a door altogether, so the one use that is left goes first.
      await attempt().catch(() => {});
      await expect(attempt()).rejects.toMatchObject(TOO_MANY);
    }
  });
});

describe("quotas and retries", () => {
  test("private and deleted runs count, as do other spellings of a mailbox", async () => {
    const slug = await newBoard();
    await setQuota(slug, 2);
    await deleteSubmission(ann, await submit(ann, slug, { system: "A" }, answers("1")));
    await submit(await user("ann+again"), slug, { system: "A" }, answers("2"));
    await expect(submit(ann, slug, { system: "A" }, answers("3"))).rejects.toMatchObject(
      refusal("too_many", /quota/),
    );
    await submit(bob, slug, { system: "B" }, answers("3"));

    await db().attempt.updateMany({ data: { createdAt: new Date(Date.now() - 25 * 3_600_000) } });
    await submit(ann, slug, { system: "A" }, answers("3"));
    await setQuota(slug, 0);
    await expect(submit(bob, slug, { system: "B" }, answers("4"))).rejects.toMatchObject({
      code: "forbidden",
    });
  });

  test("requests at once cannot pass the quota together", async () => {
    const slug = await newBoard();
    await setQuota(slug, 2);
    const uploads = await Promise.all([..."abcde"].map((seed) => upload(ann, slug, answers(seed))));
    const outcomes = await Promise.allSettled(
      uploads.map((id) => createSubmission(ann, id, { system: "A" })),
    );
    expect(outcomes.flatMap(({ reason }) => reason?.code ?? [])).toEqual([
      "too_many",
      "too_many",
      "too_many",
    ]);
  });

  test("the site's own failure is refunded, and the submitter's is not", async () => {
    const slug = await newBoard();
    const benchmark = await findBenchmark(ann, slug);
    for (const ours of [true, false]) {
      const submissionId = await submit(ann, slug, { system: "A" }, answers(String(ours)));
      const [scoring] = await db().scoring.updateManyAndReturn({
        where: { submissionId },
        data: { status: "queued" },
      });
      await scoreJob.failed(scoring, "A fault", ours);
      expect((await quotaLeft(ann, benchmark)).left).toBe(ours ? 100 : 99);
    }
  });

  test("a retry makes no second submission, even when the quota is spent", async () => {
    const slug = await newBoard();
    await setQuota(slug, 4);
    const send = async (seed, key) =>
      (await createSubmission(ann, await upload(ann, slug, answers(seed)), { system: "A" }, key))
        .id;
    expect(new Set(await Promise.all([send("1"), send("1"), send("1")])).size).toBe(1);
    expect(await send("2", "")).not.toBe(await send("3", ""));
    expect(await send("4", "key")).toBe(await send("4", "key"));
    await expect(send("5", "key")).rejects.toMatchObject(refusal("conflict", /Idempotency-Key/));
  });

  test("identical repeats are each a run, unless they share a key", async () => {
    const slug = await newBoard();
    const send = async (key) =>
      (
        await createSubmission(
          ann,
          await upload(ann, slug, answers("1")),
          { system: "A", repeatGroup: "v1" },
          key,
        )
      ).id;
    expect(await send()).not.toBe(await send());
    expect(await send("key")).toBe(await send("key"));
  });
});

describe("publishing", () => {
  test("near-perfect and copied runs wait for an admin, except where a board is exempt", async () => {
    const slug = await newBoard();
    const perfect = await submit(ann, slug, { system: "Perfect", publish: true }, answers("1", 1));
    const original = await submit(ann, slug, { system: "Original" }, answers("2"));
    const reordered = answers("2").trim().split("\n").reverse().join("\n");
    const copy = await submit(bob, slug, { system: "Copy", publish: true }, reordered);
    await changeSubmission(ann, original, { published: true });
    expect(await Promise.all([perfect, original, copy].map(visibilityOf))).toEqual([
      "held",
      "public",
      "held",
    ]);
    expect(await systemsOn(slug)).toEqual(["Original"]);
    await expect(readSubmission(bob, perfect, { tag: [] })).rejects.toMatchObject({
      code: "not_found",
    });
    await changeSubmission(bob, copy, { published: false });
    await changeSubmission(bob, copy, { published: true });
    expect((await adminOverview(admin)).held.map(({ id }) => id).sort()).toEqual(
      [perfect, copy].sort(),
    );
    await moderateSubmission(admin, perfect, { decision: "approve" });
    expect(await systemsOn(slug)).toEqual(["Perfect", "Original"]);

    const exempt = await newBoard({ screened: false });
    expect(
      await visibilityOf(
        await submit(ann, exempt, { system: "A", publish: true }, answers("1", 1)),
      ),
    ).toBe("public");
  });

  test("a run that was taken down cannot come straight back", async () => {
    const slug = await newBoard();
    const id = await submit(ann, slug, { system: "Unwanted", publish: true }, answers("1"));
    await moderateSubmission(admin, id, { decision: "hide" });
    expect(
      await visibilityOf(await submit(ann, slug, { system: "Again", publish: true }, answers("1"))),
    ).toBe("held");
  });

  test("a request that repeats a withdrawn one is no retry", async () => {
    const slug = await newBoard();
    async function send() {
      const { id, jobId } = await createSubmission(ann, await upload(ann, slug, answers("1")), {
        system: "Again",
        publish: true,
      });
      await awaitJob(jobId);
      return id;
    }
    const first = await send();
    expect(await send()).toBe(first);
    await changeSubmission(ann, first, { published: false });
    expect(await visibilityOf(await send())).toBe("public");
  });

  test("a run that is to be published is never seen as scored and private", async () => {
    const slug = await newBoard({ screened: false });
    for (const seed of "12345678") {
      const { id, jobId } = await createSubmission(ann, await upload(ann, slug, answers(seed)), {
        system: seed,
        publish: true,
      });
      const scoring = awaitJob(jobId);
      let view;
      do view = await readSubmission(ann, id, { tag: [] });
      while (view.status !== "scored");
      expect(view.submission.visibility).toBe("public");
      await scoring;
    }
  });

  test("an owner can delete a run on a benchmark that has been closed to them", async () => {
    const slug = await newBoard();
    const id = await submit(ann, slug, { system: "Left behind", publish: true }, answers("1"));
    await db().benchmark.update({ where: { slug }, data: { visibility: "members" } });
    expect((await ownSubmissions(ann, { offset: 0, limit: 1 })).submissions).toMatchObject([
      { id, benchmark: null },
    ]);
    await expect(readSubmission(ann, id, { tag: [] })).rejects.toMatchObject({ code: "not_found" });
    await expect(deleteSubmission(bob, id)).rejects.toMatchObject({ code: "not_found" });
    await deleteSubmission(ann, id);
    expect(await db().submission.count({ where: { id } })).toBe(0);
  });

  test("a name belongs to whoever published it first, and renaming does not hoard names", async () => {
    const slug = await newBoard();
    const TAKEN = refusal("conflict", /belongs to another account/);
    const early = await submit(bob, slug, { system: "Acme 2" }, answers("1"));
    const id = await submit(ann, slug, { system: "Acme 2", publish: true }, answers("2"));
    await expect(changeSubmission(bob, early, { published: true })).rejects.toMatchObject(TAKEN);
    await changeSubmission(ann, id, { published: false });
    await expect(submit(bob, slug, { system: "ＡCME\u200b2" }, answers("3"))).rejects.toMatchObject(
      TAKEN,
    );

    await changeSubmission(ann, id, { system: "Acme 3", published: true });
    await changeSubmission(bob, early, { published: true });
    await expect(changeSubmission(bob, early, { system: "acme3" })).rejects.toMatchObject(TAKEN);
    expect((await systemsOn(slug)).sort()).toEqual(["Acme 2", "Acme 3"]);
  });

  test("links are only http(s), and names can be seen", async () => {
    const id = await submit(
      ann,
      await newBoard(),
      { system: "A", link: "https://example.com/a" },
      answers("1"),
    );
    const links = ["javascript:alert(1)", " data:text/html,x", "//example.com", "http://"].map(
      (link) => ({ link }),
    );
    const names = ["\u3164", "...", "a\u202eb", "a\nb", "a\0", "a\ud800"].map((system) => ({
      system,
    }));
    for (const change of [...links, ...names])
      await expect(changeSubmission(ann, id, change)).rejects.toMatchObject({
        code: "bad_request",
      });
  });

  test("an admin verifies, rescores and hides, and the log says so", async () => {
    const slug = await newBoard();
    const id = await submit(ann, slug, { system: "Watched", publish: true }, answers("1"));
    const entry = async () => (await boardOf(slug)).shown[0];
    await moderateSubmission(admin, id, { decision: "verify", note: "Ran it again." });
    await changeSubmission(ann, id, { notes: "No claim changes", system: "Watched" });
    expect((await entry()).standing).toBe("verified");
    await changeSubmission(ann, id, { totalCost: 1 });
    const before = await entry();
    expect(before.standing).toBe("self-submitted");

    const scoring = () => db().scoring.findFirst({ where: { submissionId: id, current: true } });
    const first = await scoring();
    await moderateSubmission(admin, id, { decision: "rescore" });
    await finishJobs();
    expect((await scoring()).id).not.toBe(first.id);
    expect((await boardOf(slug)).standings.unscored).toEqual([]);
    expect(await entry()).toEqual(before);

    await moderateSubmission(admin, id, { decision: "hide" });
    await changeSubmission(ann, id, { published: false });
    await expect(changeSubmission(ann, id, { published: true })).rejects.toMatchObject({
      code: "forbidden",
    });
    expect(await entry()).toBeUndefined();
    const events = (await adminOverview(admin)).events.filter(
      ({ subject }) => subject === `Watched (${id})`,
    );
    expect(events.map(({ actor, action }) => `${actor} ${action}`).sort()).toEqual(
      ["hide", "rescore", "verify"].map((verb) => `admin@example.com ${verb} submission`),
    );
  });

  test("the board names a published run that has no score on its version", async () => {
    const slug = await newBoard();
    const id = await submit(ann, slug, { system: "Failed again", publish: true }, answers("1"));
    await db().scoring.updateMany({ where: { submissionId: id }, data: { status: "failed" } });
    expect(await boardOf(slug)).toMatchObject({ shown: [], standings: { unscored: [{ id }] } });
  });

  test("a baseline that is not public is not given out as the sample", async () => {
    const slug = await newBoard();
    await submit(OPERATOR, slug, { system: "Baseline" }, answers("1"));
    await expect(download(ANONYMOUS, slug, "sample.jsonl")).rejects.toMatchObject({
      code: "not_found",
    });
  });
});
