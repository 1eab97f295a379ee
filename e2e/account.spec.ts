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
