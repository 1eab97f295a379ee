import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { readBytes } from "../formats/disk/files";
import { refusal, setLimit } from "../formats/test-files";
import { withForm } from "./multipart";

const ADDRESS = "http://localhost/upload";
const TYPE = { "content-type": "multipart/form-data; boundary=B" };
const END = "--B--\r\n";
const field = (name: string, value: string) =>
  `--B\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n${value}\r\n`;
const file = (name: string, content: string) =>
  `--B\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\nContent-Type: application/octet-stream\r\n\r\n${content}\r\n`;
const post = (body: BodyInit | null, headers: Record<string, string> = TYPE) =>
  new Request(ADDRESS, { method: "POST", body, headers, duplex: "half" } as RequestInit);
const read = (request: Request) =>
  withForm(request, async ({ fields, files }) => ({
    fields: { ...fields },
    files: files.map((each) => [each.name, readBytes(each).toString()]),
  }));

it("keeps many files whole and in order, with their folders", async () => {
  const files = Array.from({ length: 300 }, (_, at) => [
    `run/résumé ${at}.json`,
    String(at).repeat(at % 50 ? at : 40_000),
  ]);
  const form = new FormData();
  for (const [name, content] of files) form.append("file", new Blob([content!]), name);
  form.append("system", "Modèle");
  expect(await read(post(form, {}))).toEqual({ fields: { system: "Modèle" }, files });
});

it("tidies names, and passes over a file input that was left empty", async () => {
  const { files } = await read(
    post(file("./run\\a.json", "1") + file("", "") + file("/b.json", "") + END),
  );
  expect(files).toEqual([
    ["run/a.json", "1"],
    ["b.json", ""],
  ]);
});

it("removes its files afterwards", async () => {
  const path = await withForm(post(file("a.json", "1") + END), async ({ files }) => files[0]!.path);
  expect(existsSync(path)).toBe(false);
});

it.each<[string, Request, RegExp]>([
  [
    "a cut-off body",
    post(file("a.json", "1") + file("b.json", "22222").slice(0, -4)),
    /not a whole multipart form/,
  ],
  ["no body", post(null), /not a whole multipart form/],
  ["JSON", post("{}", { "content-type": "application/json" }), /not a whole multipart form/],
  ["no file", post(field("system", "s") + END), /file: is required/],
  ["a climbing path", post(file("../a.json", "1") + file("b.json", "1") + END), /climbs out/],
  [
    "a field that would be shortened",
    post(field("notes", "x".repeat(70_000)) + file("a.json", "1") + END),
    /notes: is longer/,
  ],
  [
    "fields that would be dropped",
    post(field("a", "1").repeat(51) + file("a.json", "1") + END),
    /more than 50 fields/,
  ],
])("refuses %s", (_, request, message) =>
  expect(read(request)).rejects.toMatchObject(refusal("bad_request", message)),
);

it("refuses a body whose connection breaks", async () => {
  const chunks = [Buffer.from(file("a.json", "x".repeat(100_000)))];
  const body = new ReadableStream({
    pull: (stream) =>
      chunks.length ? stream.enqueue(chunks.pop()) : stream.error(new Error("aborted")),
  });
  await expect(read(post(body))).rejects.toMatchObject(refusal("bad_request", /aborted/));
});

it("refuses too many files", async () => {
  setLimit("FILES", 2);
  expect((await read(post(file("a", "1").repeat(2) + END))).files).toHaveLength(2);
  await expect(read(post(file("a", "1").repeat(3) + END))).rejects.toMatchObject(
    refusal("too_large", /2 files/),
  );
});

it("refuses a stated length without reading the body", async () => {
  const request = post(END, { ...TYPE, "content-length": String(2 ** 30) });
  await expect(read(request)).rejects.toMatchObject(refusal("too_large", /512 MB an upload/));
  expect(request.bodyUsed).toBe(false);
});

it("stops reading an endless body that states no length", async () => {
  setLimit("UPLOAD_MB", 1);
  let sent = 0;
  const body = new ReadableStream({
    start: (stream) => stream.enqueue(Buffer.from(file("a.json", ""))),
    pull: (stream) => stream.enqueue(Buffer.alloc(1 << 16, String(sent++))),
  });
  await expect(read(post(body))).rejects.toMatchObject(refusal("too_large", /1 MB an upload/));
  expect(sent).toBeLessThan(64);
});
