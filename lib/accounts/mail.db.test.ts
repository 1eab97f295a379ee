import { once } from "node:events";
import { createServer } from "node:net";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { refusal } from "../formats/test-files";
import { freePort } from "../testing/cluster";
import { ANONYMOUS, useServices } from "../testing/services";
import { requestReset, resetPassword } from "./password-reset";
import { changeEmail } from "./profile";
import { register, signInWithPassword } from "./users";
import { requestVerification, verifyEmail } from "./verify-email";

const { user, viewerOf } = useServices();
afterEach(() => void vi.unstubAllEnvs());

const PASSWORD = "correct horse battery";
const NOT_TAKEN = refusal("unavailable", /mail server did not take/);
const signUp = (name) =>
  register(ANONYMOUS, { email: `${name}@example.com`, name, password: PASSWORD });
const isVerified = async (name) => (await viewerOf(name)).account.emailVerified;

/** A mail server that asks for a password. Gives the way to wait for a message. */
async function mailServer(password = "p%40ss") {
  const messages = [];
  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    onAuth: (auth, _, done) =>
      auth.password === "p@ss" ? done(null, { user: auth.username }) : done(new Error("Wrong")),
    async onData(stream, { envelope }, done) {
      const body = (await text(stream)).replaceAll("=\r\n", "").replaceAll("=3D", "=");
      messages.push({
        to: envelope.rcptTo[0].address,
        body,
        token: /token=([\w-]+)/.exec(body)?.[1],
      });
      done();
    },
  });
  const socket = server.listen(0, "127.0.0.1");
  await once(socket, "listening");
  onTestFinished(() => server.close());
  vi.stubEnv("SMTP_URL", `smtp://site:${password}@127.0.0.1:${socket.address().port}`);
  const find = (name, subject) =>
    messages.find(
      ({ to, body }) => to === `${name}@example.com` && body.includes(`Subject: ${subject}`),
    );
  return { messages, mailTo: (name, subject) => vi.waitUntil(() => find(name, subject), 10_000) };
}

test("a mailed link verifies its own account's present email, once", async () => {
  const { mailTo } = await mailServer();
  await signUp("ann");
  const { token, body } = await mailTo("ann", "Verify");
  expect(body).toMatch(
    /^From: ExtractBench <no-reply@.*^Subject: Verify your email \(ExtractBench\)/ms,
  );
  await expect(verifyEmail(await user("other"), token)).rejects.toThrow(/another account/);
  expect(await isVerified("ann")).toBe(false);
  const ann = await viewerOf("ann");
  await verifyEmail(ann, token);
  expect(await isVerified("ann")).toBe(true);
  await expect(verifyEmail(ann, token)).rejects.toThrow(/used or has expired/);

  await changeEmail(ann, { current: PASSWORD, email: "anna@example.com" });
  expect((await mailTo("ann", "Your email was changed")).body).toContain("anna@example.com");
  const kept = await mailTo("anna", "Verify");
  await changeEmail(ann, { current: PASSWORD, email: "boss@example.com" });
  await mailTo("boss", "Verify");
  await expect(verifyEmail(ann, kept.token)).rejects.toThrow(/used or has expired/);
  expect(await isVerified("boss")).toBe(false);
});

test("a reset reaches only an account that exists, and verifies it", async () => {
  await user("dan");
  const { mailTo, messages } = await mailServer();
  await requestReset(ANONYMOUS, { email: "nobody@example.com" });
  await requestReset(ANONYMOUS, { email: "dan@example.com" });
  await resetPassword({ token: (await mailTo("dan", "Reset")).token, password: PASSWORD });
  const dan = await signInWithPassword("home", { email: "dan@example.com", password: PASSWORD });
  expect([dan.emailVerified, messages.length]).toEqual([true, 1]);
});

test("a server that is down or refuses us stops no sign-up, and a resend says so", async () => {
  vi.stubEnv("SMTP_URL", `smtp://127.0.0.1:${await freePort()}`);
  await signUp("eve");
  await expect(requestVerification(await viewerOf("eve"))).rejects.toMatchObject(NOT_TAKEN);
  await mailServer("wrong");
  await expect(requestVerification(await viewerOf("eve"))).rejects.toMatchObject(NOT_TAKEN);
});

test("a server that hangs holds up no sign-up or reset, and is given up on", async () => {
  const sockets = [];
  const server = createServer((socket) => sockets.push(socket)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => (sockets.forEach((socket) => socket.destroy()), void server.close()));
  const url = `smtp://127.0.0.1:${server.address().port}`;
  vi.stubEnv("SMTP_URL", url);
  await signUp("fay");
  await requestReset(ANONYMOUS, { email: "fay@example.com" });
  await vi.waitUntil(() => sockets.length === 2, 10_000);
  expect(sockets.map(({ readableEnded }) => readableEnded)).toEqual([false, false]);

  vi.stubEnv("SMTP_URL", `${url}?greetingTimeout=50`);
  await expect(requestVerification(await viewerOf("fay"))).rejects.toMatchObject(NOT_TAKEN);
});
