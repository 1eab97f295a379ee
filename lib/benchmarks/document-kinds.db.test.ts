import { buffer } from "node:stream/consumers";
import { expect, it } from "vitest";
import { OPERATOR } from "../accounts/viewer";
import { folderWith, SCHEMA, zipOf } from "../formats/test-files";
import { useServices } from "../testing/services";
import { download } from "./downloads";
import { documentsOf, newestVersion } from "./versions";

const services = useServices();

async function importFiles(slug, files) {
  const { benchmarkId } = await services.importFolder(folderWith(files), { slug });
  return documentsOf(await newestVersion(benchmarkId));
}

it("gives out documents of every kind in zips that import back", async () => {
  const kinds = { png: "a", json: "{}", zip: await zipOf({ "gold/x.json": {} }), html: "<p>" };
  const files = {
    "schema.json": SCHEMA,
    "sources.json": [{ id: "html", name: "A page", pages: 3, lang: "de" }],
  };
  for (const [kind, content] of Object.entries(kinds)) {
    files[`documents/${kind}.${kind}`] = content;
    files[`gold/${kind}.json`] = { total: 1 };
  }
  const original = await importFiles("kinds", files);
  expect(original.map(({ extension }) => extension)).toEqual(["html", "json", "png", "zip"]);
  const again = async (slug, name) =>
    importFiles(slug, { [name]: await buffer(await download(OPERATOR, "kinds", name)) });

  expect(await again("sidecars", "sidecars.zip")).toMatchObject(
    original.map(({ name, title, pages, tags, fileKey, contentKey }) => ({
      name,
      title,
      pages,
      tags,
      fileKey,
      contentKey,
    })),
  );
  expect(await again("inputs", "inputs.zip")).toMatchObject(
    original.map(({ name, fileKey }) => ({ name, fileKey, position: null })),
  );
});
