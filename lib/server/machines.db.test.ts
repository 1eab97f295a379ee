import { expect, test } from "vitest";
import { hashPassword } from "../accounts/secrets";
import { TEST_SERVER } from "../testing/database";
import { invoicePredictions } from "../testing/fixtures";
import { newHosting } from "../testing/hosting";
import { apiOf } from "../testing/site";

const cookiesOf = (response: Response) =>
  response.headers
    .getSetCookie()
    .map((each) => each.split(";")[0])
    .join("; ");

async function signIn(url: string, email: string, password: string) {
  const form = await fetch(`${url}/api/auth/csrf`);
  const response = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    headers: { cookie: cookiesOf(form) },
    body: new URLSearchParams({ ...(await form.json()), email, password }),
    redirect: "manual",
  });
  return cookiesOf(response);
}

test.skipIf(!TEST_SERVER)(
  "two web and two worker processes, started at once, act as one site",
  async () => {
    // 120 uploads in ten minutes become 12.
    const hosting = await newHosting({ EXTRACTBENCH_RATE_FACTOR: "0.1" });
    const processes = await Promise.all([
      hosting.site({}, "--no-worker"),
      hosting.site({}, "--no-worker"),
      hosting.worker(),
      hosting.worker(),
    ]);
    const [one, two] = processes;
    await hosting.importInvoices();
    const token = await hosting.token();
    const apis = [apiOf(one.url, token), apiOf(two.url, token)];

    const results = await Promise.all(
      [0, 1, 2, 3].map((at) =>
        apis[at % 2].submit(
          "invoices",
          { system: `S${at}` },
          invoicePredictions({ seed: `${at}`, accuracy: 0.7 }),
        ),
      ),
    );
    expect(results.map(({ status }) => status)).toEqual(Array(4).fill("scored"));

    const boardOf = async (at: number) =>
      (await apis[at].json("/benchmarks/invoices/leaderboard")).entries.map(
        ({ system }: { system: string }) => system,
      );
    expect([await boardOf(0), await boardOf(1)]).toEqual([[], []]);
    for (const [at, published] of [true, false, true].entries()) {
      await apis[at % 2].json(`/submissions/${results[0].id}`, {
        method: "PATCH",
        body: JSON.stringify({ published }),
      });
      expect(await boardOf(1 - (at % 2))).toEqual(published ? ["S0"] : []);
    }

    const upload = ({ call, formOf }: (typeof apis)[0]) =>
      call("/benchmarks/invoices/submissions", {
        method: "POST",
        headers: { "idempotency-key": "sent to both" },
        body: formOf({ system: "Twice" }, invoicePredictions({ seed: "twice", accuracy: 0.7 })),
      });
    const [first, second] = await Promise.all(apis.map(async (api) => (await upload(api)).json()));
    expect(first).toMatchObject({ id: expect.any(String) });
    expect(second).toEqual(first);
    for (const api of [...apis, ...apis, ...apis])
      expect(await (await upload(api)).json()).toEqual(first);
    // Each has taken six uploads, so only a shared count is used up.
    for (const api of apis) expect((await upload(api)).status).toBe(429);

    await hosting.sql(
      `UPDATE "User" SET "passwordHash" = '${await hashPassword("a long password")}'`,
    );
    const cookie = await signIn(one.url, "ada@example.com", "a long password");
    expect(
      (await apiOf(two.url).json("/submissions", { headers: { cookie } })).submissions,
    ).toHaveLength(5);

    expect(await Promise.all(processes.map((each) => each.stop()))).toEqual([0, 0, 0, 0]);
  },
);
