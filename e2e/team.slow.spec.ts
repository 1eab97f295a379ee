import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { invoicePredictions } from "../lib/testing/fixtures";
import { tryCli } from "../lib/testing/site";
import { expect, fillRegistration, jsonl, publish, ranked, register, submit, test } from "./site";

const GOOD = invoicePredictions({ seed: "team", accuracy: 0.9 });
const WITHOUT_VENDOR = GOOD.replace(/"vendor":"[^"]*"/g, '"vendor":null');

async function secretShown(page, button) {
  await page.getByRole("button", { name: button }).click();
  return page.getByRole("status").locator("code").last().textContent();
}

test("two members go from an invitation, through a caught regression, to a published entry", async ({
  page: ada,
  browser,
  site,
}) => {
  await site.importInvoices("teamwork");
  const ben = await (await browser.newContext({ baseURL: site.url })).newPage();
  ben.on("dialog", (dialog) => dialog.accept());
  let teamPage, baseline, regression, token;

  await test.step("Ada makes a team, and Ben joins it by her link", async () => {
    await register(ada, "ada");
    await ada.goto("/account");
    await expect(ada.getByRole("button", { name: "Make a team" })).toBeEnabled();
    await ada.getByLabel("New team").fill("Acme");
    await ada.getByRole("button", { name: "Make a team" }).click();
    await expect(ada.getByRole("heading", { level: 1 })).toHaveText("Acme");
    teamPage = ada.url();
    await ben.goto(await secretShown(ada, "Make an invitation link"));
    await fillRegistration(ben, "ben");
    await ben.getByRole("button", { name: "Accept as ben@example.com" }).click();
    await expect(ben).toHaveURL(teamPage);
  });

  await test.step("Ben finds Ada's private run, and pins it as the baseline", async () => {
    baseline = await submit(ada, "teamwork", "Acme Reader", jsonl(GOOD));
    await ben.reload();
    await expect(ben.getByRole("table", { name: "Runs" })).toContainText("Private");
    await ben.getByRole("list", { name: "The team's work" }).getByRole("link").click();
    await ben.getByRole("button", { name: "Pin as baseline" }).click();
    await expect(ben.getByRole("table", { name: "Runs" })).toContainText("Pinned baseline");
  });

  await test.step("Ben's CI job catches a regression, and does not publish it", async () => {
    await ben.goto(teamPage);
    await expect(ben.getByRole("button", { name: "Make a token" })).toBeEnabled();
    await ben.getByLabel("Token name").fill("CI");
    token = await secretShown(ben, "Make a token");
    const file = join(site.folder, "regression.jsonl");
    writeFileSync(file, WITHOUT_VENDOR);
    const { status, stdout } = await tryCli(
      { EXTRACTBENCH_TOKEN: token },
      ...["submit", file, "--url", site.url, "--benchmark", "teamwork", "--system", "Acme Reader"],
      ...["--baseline", "pinned", "--publish", "--json"],
    );
    const { id, visibility, gate } = JSON.parse(stdout);
    expect({ status, visibility }).toEqual({ status: 1, visibility: "private" });
    expect(gate).toMatchObject({ baseline, fields: [{ field: "vendor", regressed: true }] });
    regression = id;
  });

  await test.step("Ada sees that Ben's run has broken one field", async () => {
    await ada.goto(`/submissions/${regression}`);
    await expect(ada.getByText(/Only the members of .* can see this/)).toBeVisible();
    await expect(
      ada.getByText(/Against the pinned baseline .*The run has regressed/),
    ).toBeVisible();
    await ada.getByRole("link", { name: "See what changed" }).click();
    await ada.waitForURL(`/compare?ids=${baseline},${regression}`);
    await expect(ada.getByText("The run has regressed. The field “vendor”")).toBeVisible();
    const wiped = GOOD.match(/"vendor":"GOLDEN/g).length;
    await expect(ada.getByRole("heading", { name: `${wiped} cells broken` })).toBeVisible();
    const broken = ada.getByRole("table", { name: "Fields with cells broken" });
    await expect(broken.getByRole("link")).toHaveText(["vendor"]);
  });

  await test.step("Ben publishes the baseline, and an admin verifies the name", async () => {
    await ben.goto(`/submissions/${baseline}`);
    await publish(ben);
    const admin = await (await browser.newContext({ baseURL: site.url })).newPage();
    admin.on("dialog", (dialog) => dialog.accept());
    await register(admin, "registrar", site, { admin: true });
    await admin.goto("/admin/teams?q=acme");
    await admin.getByRole("button", { name: "Verify the name" }).click();
    await expect(admin.getByRole("button", { name: "Remove the mark" })).toBeVisible();
    await admin.goto("/benchmarks/teamwork");
    await expect(ranked(admin)).toHaveText(["Acme Reader"]);
    const ranking = admin.getByRole("table", { name: "Ranking" });
    await expect(ranking.getByRole("img", { name: "Verified organisation" })).toBeVisible();
    await admin.context().close();
  });

  await test.step("Ben leaves, and the run that he sent is closed to him", async () => {
    await ben.goto(teamPage);
    await expect(ben.getByRole("button", { name: "Leave" })).toBeEnabled();
    const headers = { authorization: `Bearer ${token}` };
    const address = `/api/v1/submissions/${regression}`;
    const statusByToken = async () => (await fetch(site.url + address, { headers })).status;
    expect(await statusByToken()).toBe(200);

    await ben.getByRole("button", { name: "Leave" }).click();
    await expect(ben).toHaveURL(/\/account$/);
    for (const path of [teamPage, `/submissions/${regression}`, address, `${address}/files.zip`])
      expect((await ben.request.get(path)).status(), path).toBe(404);
    expect(await statusByToken()).toBe(401);
    expect((await ada.request.get(address)).status()).toBe(200);
  });
  await ben.context().close();
});
