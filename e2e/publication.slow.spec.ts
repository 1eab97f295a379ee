import { once } from "node:events";
import { createServer } from "node:http";
import { expect, register, test } from "./site";

test("a named site's board is embedded in another, which can read its API and frame nothing else", async ({
  page,
  site,
}) => {
  await register(page, "publisher", site, { admin: true });
  await page.goto("/admin");
  const save = async (name) => {
    await page.getByLabel("Site name").fill(name);
    await page.getByRole("button", { name: "Save the details" }).click();
    await expect(page.getByRole("banner")).toContainText(name);
  };
  await save("Pages & <Ranks>");
  await page.goto("/benchmarks/llamaindex?tag=length:long");
  await expect(page).toHaveTitle(/^ExtractBench \(LlamaIndex\): .+ · Pages & <Ranks>$/);
  const meta = (name) => page.locator(`meta[property="${name}"]`).getAttribute("content");
  expect(await meta("og:description")).toContain("sells LlamaExtract");
  const picture = await fetch(await meta("og:image"));
  expect(picture.url).toContain("tag=length:long");
  expect(picture.headers.get("content-type")).toBe("image/png");

  await page.getByRole("button", { name: "Embed" }).click();
  const code = page.getByRole("dialog").locator("code");
  const table = await code.textContent();
  await page.getByRole("button", { name: "Chart", exact: true }).click();
  const html = `${table}${await code.textContent()}<iframe src="${site.url}/admin"></iframe>`;
  const blog = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(html),
  );
  await once(blog.listen(0, "127.0.0.1"), "listening");
  // The fixture's page fails on anything that a policy blocks, and here one frame must be.
  const reader = await page.context().newPage();
  try {
    const refused = reader.waitForEvent("console", (each) => /frame-ancestors/.test(each.text()));
    await reader.goto(`http://127.0.0.1:${blog.address().port}/`);
    await refused;
    const [ranking, chart] = [0, 1].map((at) => reader.locator("iframe").nth(at).contentFrame());
    await expect(ranking.getByRole("rowheader")).toHaveCount(10);
    await expect(ranking.getByText("sells LlamaExtract")).toBeVisible();
    await chart.locator("body").scrollIntoViewIfNeeded();
    await expect(chart.locator("[data-system]").first()).toBeVisible();
    const opening = page.context().waitForEvent("page");
    await ranking.getByRole("link", { name: "Full ranking on Pages & <Ranks>" }).click();
    await expect(await opening).toHaveURL(`${site.url}/benchmarks/llamaindex?tag=length:long`);

    const read = (credentials) =>
      reader.evaluate(
        ([url, credentials]) =>
          fetch(url, { credentials }).then(
            ({ status }) => status,
            () => "refused",
          ),
        [`${site.url}/api/v1/benchmarks`, credentials],
      );
    expect([await read("omit"), await read("include")]).toEqual([200, "refused"]);
  } finally {
    blog.close().closeAllConnections();
    await page.goto("/admin");
    await save("ExtractBench");
  }
});
