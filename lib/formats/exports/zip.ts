import { Readable } from "node:stream";
import yazl from "yazl";

export type ZipEntry = [name: string, read: () => AsyncIterable<Uint8Array>];

export const entryOf = (name: string, make: () => Promise<string | Uint8Array>): ZipEntry => [
  name,
  async function* () {
    yield Buffer.from(await make());
  },
];

const COMPRESSED = /\.(pdf|png|jpe?g|webp|gif|avif|docx|xlsx|pptx|zip|gz)$/i;

/** Each entry is read only when the receiver is ready for it. */
export function zipOf(entries: ZipEntry[]): Readable {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error) => output.destroy(error);
  for (const [name, read] of entries) {
    zip.addReadStreamLazy(name, { compress: !COMPRESSED.test(name) }, (ready) =>
      ready(null, Readable.from(read()).on("error", fail)),
    );
  }
  zip.on("error", fail).end();
  return output;
}
