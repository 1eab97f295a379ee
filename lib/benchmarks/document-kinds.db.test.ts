import { buffer } from "node:stream/consumers";
import sharp from "sharp";
import { expect, it } from "vitest";
import { OPERATOR } from "../accounts/viewer";
import { folderWith, SCHEMA, zipOf } from "../formats/test-files";
import { useServices } from "../testing/services";
import { previewOf } from "./document-preview";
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

it("turns a photo that was taken sideways", async () => {
  const create = { width: 4, height: 2, channels: 3, background: "white" } as const;
  const photo = await sharp({ create }).jpeg().toBuffer();
  const files = { "schema.json": SCHEMA, "a.jpg": photo, "gold/a.json": { total: 1 } };
  const [document] = await importFiles("photos", files);
  const { picture } = await previewOf(document, 1, 1);
  const turned = sharp(Buffer.from(picture.url.split(",")[1], "base64"));
  expect(await turned.metadata()).toMatchObject({ width: 2, height: 4 });
});
