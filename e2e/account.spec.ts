import { expect, PASSWORD, register, signIn, test } from "./site";

test("a user changes their details, and sessions end on the server", async ({
  page,
  browser,
  site,
}) => {
  const statusWith = async (cookies) => {
    const cookie = cookies.map(({ name, value }) => `${name}=${value}`).join("; ");
    return (await fetch(`${site.url}/api/v1/submissions`, { headers: { cookie } })).status;
  };
  const form = (button) =>
    page.locator("form", { has: page.getByRole("button", { name: button }) });
  await register(page, "mover", site);
  const other = await browser.newPage();
  await other.goto(`${site.url}/signin`);
  await signIn(other, "mover@example.com");
  const otherCookies = await other.context().cookies();
  await other.close();

  await page.goto("/account");
  await expect(page.getByRole("table", { name: "Sessions" }).getByRole("rowheader")).toHaveCount(2);
  expect(await statusWith(otherCookies)).toBe(200);
  await page.getByRole("button", { name: "End all other sessions" }).click();
  await expect.poll(() => statusWith(otherCookies)).toBe(401);

  await page.getByLabel("Your name").fill("Moved");
  await page.getByRole("button", { name: "Change name" }).click();
  await expect(page.getByRole("heading", { name: "Moved" })).toBeVisible();
  await page.getByLabel("New email").fill("moved@example.com");
  await form("Change email").getByLabel("Current password").fill(PASSWORD);
  await page.getByRole("button", { name: "Change email" }).click();
  await expect(page.getByText("Your email is changed")).toBeVisible();
  await form("Change password").getByLabel("Current password").fill(PASSWORD);
  await page.getByLabel("New password").fill("another long password");
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page.getByText("Your password is set")).toBeVisible();

  const cookies = await page.context().cookies();
  expect(await statusWith(cookies)).toBe(200);
  await page.getByRole("button", { name: "Sign out" }).click();
  await page.getByRole("link", { name: "Sign in" }).click();
  expect(await statusWith(cookies)).toBe(401);
  await signIn(page, "moved@example.com", "another long password");
});

test("a used link says so before anything is typed", async ({ page }) => {
  for (const path of ["/reset", "/join", "/account/verify"]) {
    await page.goto(`${path}?token=used`);
    await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  }
});

test("a revoked token goes, an ended session says so, and deleting takes the password", async ({
  page,
  browser,
  site,
}) => {
  await register(page, "leaver", site);
  await page.goto("/account");
  const makeToken = page.getByRole("button", { name: "Make a token" });
  await expect(makeToken).toBeEnabled();
  await page.getByLabel("Token name").fill("!!");
  await makeToken.click();
  await expect(page.getByText("“Token name” must hold a letter or a digit.")).toBeVisible();
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByText("must hold a letter")).toBeHidden();
  await page.getByLabel("Token name").fill("CI");
  await makeToken.click();
  await expect(page.getByText(/^eb_/)).toBeVisible();
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText(/^eb_/)).toBeHidden();

  const other = await browser.newPage({ baseURL: site.url });
  other.on("dialog", (dialog) => dialog.accept());
  await other.goto("/signin?next=/account");
  await signIn(other, "leaver@example.com");
  await other.getByRole("button", { name: "End all other sessions" }).click();
  await expect(other.getByRole("button", { name: "End all other sessions" })).toBeHidden();
  await page.getByLabel("Your name").fill("Typed");
  await page.getByRole("button", { name: "Change name" }).click();
  await expect(page.getByText("Your session has ended.")).toBeVisible();
  await expect(page.getByLabel("Your name")).toHaveValue("Typed");
  await page.reload();
  await expect(page.getByText("Your session has ended.")).toBeVisible();

  const form = other.locator("form", { hasText: "Delete my account" });
  await form.getByLabel("Type your email").fill("leaver@example.com");
  await form.getByLabel("Current password").fill("not the password");
  await form.getByRole("button").click();
  await expect(other.getByText("Your current password is wrong.")).toBeVisible();
  await form.getByLabel("Current password").fill(PASSWORD);
  await form.getByRole("button", { name: "Delete my account" }).click();
  await expect(other.getByText("Your account has been deleted")).toBeVisible();
  await expect(other.getByText("Your session has ended")).toBeHidden();
  await other.close();
});
