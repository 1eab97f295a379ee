import { describe, expect, test } from "vitest";
import { refusal } from "../formats/test-files";
import { db, newId } from "../store/client";
import { checkQuota, quotaLeft, recordAttempt } from "../submissions/quota";
import { invoices, writeInvoices } from "../testing/fixtures";
import { useServices } from "../testing/services";
import { findBenchmark } from "./access";
import { adminOverview, changeUser, ensureUser, issueResetLink } from "./administer";
import { changeRole, invite, listInvitations, revokeInvitation } from "./members";
import { resetPassword } from "./password-reset";
import { changeEmail, changeName, changePassword } from "./profile";
import {
  accountOfSession,
  endOtherSessions,
  endSession,
  listSessions,
  startSession,
} from "./sessions";
import { acceptTicket } from "./tickets";
import { accountOfToken, createToken } from "./tokens";
import { createUser, register, signInWithPassword } from "./users";
import { findAccount, OPERATOR } from "./viewer";

const { user, viewerOf, importFolder, scratch } = useServices({
  SMTP_URL: "",
  EXTRACTBENCH_HIDDEN_QUOTA: "2",
});

const PASSWORD = "correct horse battery";
const USED = refusal("not_found", /used or has expired/);
const FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0";
const tokenOf = (link) => new URL(link).searchParams.get("token");
const stored = (email) => db().user.findUnique({ where: { email } });
const afresh = async (viewer) => ({
  ...viewer,
  account: await findAccount({ id: viewer.account.id }),
});

async function browser(email, address = "home") {
  const sessionId = await startSession(await stored(email), FIREFOX);
  return { account: await accountOfSession(sessionId), address, sessionId };
}

async function registered(email) {
  await register({ account: null, address: email }, { email, name: "A", password: PASSWORD });
  return browser(email);
}

async function withoutPassword(email, fields = {}) {
  await createUser({ email, name: "A", ...fields });
  return browser(email, "office");
}

async function newBoard(options = {}) {
  const slug = newId();
  await importFolder(writeInvoices(scratch(), invoices(2)), { slug, ...options });
  return findBenchmark(OPERATOR, slug);
}

test("a session is ended by its owner alone, or by its age", async () => {
  const ann = await withoutPassword("ann@example.com");
  const second = await browser("ann@example.com");
  const third = await browser("ann@example.com");
  const stranger = await withoutPassword("stranger@example.com");
  await expect(endSession(stranger, ann.sessionId)).rejects.toMatchObject({ code: "not_found" });
  await endSession(ann, second.sessionId);
  expect(await accountOfSession(second.sessionId)).toBeNull();
  expect((await accountOfSession(third.sessionId)).email).toBe("ann@example.com");

  await endOtherSessions(ann);
  expect(await listSessions(ann)).toMatchObject([
    { id: ann.sessionId, browser: "Firefox on Linux" },
  ]);
  expect(await listSessions(stranger)).toHaveLength(1);
  await db().session.updateMany({ data: { createdAt: new Date(Date.now() - 31 * 86_400_000) } });
  expect(await accountOfSession(ann.sessionId)).toBeNull();
});

describe("one's own details", () => {
  test("a new password needs the old, and ends other sessions and reset links", async () => {
    const email = "bob@example.com";
    const bob = await registered(email);
    const other = await browser(email);
    const token = tokenOf(await issueResetLink(OPERATOR, email));
    const password = "another long password";
    await expect(changePassword(bob, { current: "a guess", password })).rejects.toThrow(/is wrong/);
    await expect(changeEmail(bob, { email: "b@example.com" })).rejects.toThrow(/is wrong/);
    await changePassword(bob, { current: PASSWORD, password });

    expect((await signInWithPassword("home", { email, password })).id).toBe(bob.account.id);
    expect(await accountOfSession(other.sessionId)).toBeNull();
    expect(await accountOfSession(bob.sessionId)).not.toBeNull();
    await expect(resetPassword({ token, password })).rejects.toMatchObject(USED);
  });

  test("a first password needs a recent sign-in", async () => {
    const email = "cat@example.com";
    const stale = await withoutPassword(email, { githubId: "cat" });
    await db().session.updateMany({ data: { createdAt: new Date(Date.now() - 3_600_000) } });
    await expect(changePassword(stale, { password: PASSWORD })).rejects.toThrow(/sign out and in/);
    await changePassword(await browser(email), { password: PASSWORD });
    expect((await signInWithPassword("home", { email, password: PASSWORD })).githubId).toBe("cat");
  });

  test("a new email is unverified, is nobody else's, and voids the old one's links", async () => {
    const dan = await withoutPassword("dan@example.com", { emailVerified: true });
    await user("taken");
    const token = tokenOf(await issueResetLink(OPERATOR, "dan@example.com"));
    await expect(changeEmail(dan, { email: "Taken@example.com" })).rejects.toMatchObject(
      refusal("conflict", /Another account/),
    );
    await changeEmail(dan, { email: "Daniel@example.com" });
    expect((await afresh(dan)).account).toMatchObject({
      email: "daniel@example.com",
      emailVerified: false,
    });
    await expect(resetPassword({ token, password: PASSWORD })).rejects.toMatchObject(USED);
  });

  test("an old form does not overwrite a newer name", async () => {
    const eve = await user("eve");
    await changeName(eve, { was: "eve", name: "Eve Adams" });
    await expect(changeName(eve, { was: "eve", name: "Eve" })).rejects.toThrow(/Reload/);
    expect((await afresh(eve)).account.name).toBe("Eve Adams");
  });
});

describe("the command line's accounts", () => {
  test("one that it made can be used again, and promoted", async () => {
    const { id } = await ensureUser(OPERATOR, "made@example.com", false);
    expect(await ensureUser(OPERATOR, "made@example.com", true)).toEqual({ id, takenOver: false });
    expect((await stored("made@example.com")).isAdmin).toBe(true);
  });

  test("a stranger who registered the email first gets nothing", async () => {
    const email = "boss@example.com";
    const squatter = await registered(email);
    const token = await createToken(squatter, { name: "Kept" });
    for (const admin of [true, false])
      await expect(ensureUser(OPERATOR, email, admin)).rejects.toMatchObject(
        refusal("conflict", /--take-over/),
      );
    expect((await accountOfToken(token)).isAdmin).toBe(false);

    await ensureUser(OPERATOR, email, true, { takeOver: true });
    expect(await stored(email)).toMatchObject({ isAdmin: true, passwordHash: null });
    expect(await accountOfSession(squatter.sessionId)).toBeNull();
    await expect(accountOfToken(token)).rejects.toMatchObject({ code: "unauthenticated" });
  });

  test("nor does one who moved a GitHub account onto it, even after a reset", async () => {
    const email = "chief@example.com";
    await changeEmail(
      await withoutPassword("own@example.com", { githubId: "own", emailVerified: true }),
      { email },
    );
    await expect(ensureUser(OPERATOR, email, true)).rejects.toMatchObject({ code: "conflict" });
    await resetPassword({
      token: tokenOf(await issueResetLink(OPERATOR, email)),
      password: PASSWORD,
    });
    expect((await stored(email)).githubId).toBeNull();
  });
});

describe("quota", () => {
  const spend = (viewer, { id }) => recordAttempt(db(), viewer, id, newId());
  const left = async (viewer, board) => (await quotaLeft(await afresh(viewer), board)).left;

  test("stays with the account and with the old address when an email changes", async () => {
    const board = await newBoard({ hidden: true });
    const fay = await withoutPassword("fay@example.com", { emailVerified: true });
    await spend(fay, board);
    await changeEmail(fay, { email: "faye@example.com" });
    expect(await left(fay, board)).toBe(1);
    expect(await left(await user("fay"), board)).toBe(1);
  });

  test("on a hidden board, unverified accounts share their network's until they are known", async () => {
    const hidden = await newBoard({ hidden: true });
    const open = await newBoard();
    const [gus, hal, ida] = await Promise.all(
      ["gus", "hal", "ida"].map((name) => withoutPassword(`${name}@example.com`)),
    );
    for (const board of [hidden, hidden, open]) await spend(gus, board);
    await expect(checkQuota(gus, hidden)).rejects.toThrow(/^You have used/);
    await expect(checkQuota(hal, hidden)).rejects.toMatchObject(
      refusal("too_many", /on your network.*verify your email.*behind a proxy/),
    );
    expect(await left({ ...hal, address: "elsewhere" }, hidden)).toBe(2);
    expect(await left(hal, open)).toBe(100);
    expect(JSON.stringify(await db().attempt.findMany())).not.toContain("office");

    await changeUser(OPERATOR, { email: "hal@example.com", change: "verify" });
    await acceptTicket(ida, tokenOf(await invite(OPERATOR, hidden.slug, { role: "member" })));
    expect([await left(hal, hidden), await left(ida, hidden)]).toEqual([2, 2]);
  });

  test("a stranger cannot spend a verified mailbox's by adding a tag to it", async () => {
    const board = await newBoard({ hidden: true });
    const jo = await withoutPassword("jo@example.com", { emailVerified: true });
    await spend(await withoutPassword("jo+1@example.com"), board);
    await spend(await withoutPassword("jo+2@example.com", { emailVerified: true }), board);
    expect(await left(jo, board)).toBe(1);
  });
});

test("invitations are listed and revoked, and a lowered maintainer cannot come back", async () => {
  const { id, slug } = await newBoard();
  const token = tokenOf(await invite(OPERATOR, slug, { role: "reviewer", note: "For Kim" }));
  const [listed] = await listInvitations(OPERATOR, slug);
  expect(listed).toMatchObject({ role: "reviewer", note: "For Kim" });
  const elsewhere = await newBoard();
  await expect(revokeInvitation(OPERATOR, elsewhere.slug, listed.hash)).rejects.toThrow(/revoked/);
  await revokeInvitation(OPERATOR, slug, listed.hash);
  const kim = await user("kim");
  await expect(acceptTicket(kim, token)).rejects.toMatchObject(USED);

  await acceptTicket(kim, tokenOf(await invite(OPERATOR, slug, { role: "maintainer" })));
  const kept = tokenOf(await invite(await viewerOf("kim"), slug, { role: "maintainer" }));
  const lower = (role) => changeRole(OPERATOR, slug, kim.account.id, { was: "maintainer", role });
  await lower("member");
  await expect(lower("reviewer")).rejects.toThrow(/Reload/);
  await expect(acceptTicket(kim, kept)).rejects.toMatchObject(USED);
  expect((await viewerOf("kim")).account.roles[id]).toBe("member");
});

test("the audit log's pages hold every event once", async () => {
  const createdAt = new Date();
  const data = ["a", "b", "c"].map((id) => ({ id, actor: "", action: "", subject: "", createdAt }));
  await db().auditEvent.deleteMany();
  await db().auditEvent.createMany({ data });
  const pages = await Promise.all(
    [0, 2].map((offset) => adminOverview(OPERATOR, "", { offset, limit: 2 })),
  );
  expect(pages.map(({ events }) => events.map(({ id }) => id))).toEqual([["a", "b"], ["c"]]);
  expect(pages[0].eventCount).toBe(3);
});
