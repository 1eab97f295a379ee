import { createWriteStream } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import busboy from "busboy";
import { isUserError, messageOf, UserError } from "../errors";
import { withScratch, type SourceFile } from "../formats/disk/files";
import { checkLimit, limit, pastLimit } from "../formats/disk/limits";
import { onBehalfOf } from "../workers/caller";

const MAX_FIELDS = 50;
const MAX_FIELD_LENGTH = 64 * 1024;

export interface Form {
  fields: Record<string, string>;
  files: SourceFile[];
}

async function spoolForm(request: Request, folder: string): Promise<Form> {
  const form: Form = { fields: Object.create(null) as Form["fields"], files: [] };
  const parser = busboy({
    headers: { "content-type": request.headers.get("content-type") ?? "" },
    preservePath: true,
    defParamCharset: "utf8",
    limits: { files: limit("files"), fields: MAX_FIELDS, fieldSize: MAX_FIELD_LENGTH },
  });
  const refuse = (message: string) => parser.destroy(new UserError("bad_request", message));
  parser.on("field", (name, value, { valueTruncated }) => {
    if (valueTruncated) refuse(`${name}: is longer than ${MAX_FIELD_LENGTH} bytes.`);
    form.fields[name] = value;
  });
  parser.on("fieldsLimit", () =>
    refuse(`The form has more than ${MAX_FIELDS} fields that are not files.`),
  );
  parser.on("filesLimit", () => parser.destroy(pastLimit("files", "The upload")));

  // One file is open at a time, however many arrive together.
  let written = Promise.resolve();
  let earlierWritten = written;
  let count = 0;
  parser.on("file", (_, stream, { filename = "" }) => {
    stream.on("error", () => {});
    const name = filename.replaceAll("\\", "/").replace(/^(\.?\/)+/, "");
    if (name.split("/").includes("..")) refuse(`A file's path climbs out of its folder: ${name}`);
    if (parser.destroyed) return;
    const path = join(folder, String(count++));
    earlierWritten = written;
    written = written.then(async () => {
      const output = createWriteStream(path);
      await pipeline(stream, output).catch((error: Error) => parser.destroy(error));
      // A browser sends a file input that was left empty as a file with no name and no bytes.
      if (name || output.bytesWritten)
        form.files.push({ name: name || "file", path, size: output.bytesWritten });
    });
  });

  let received = 0;
  const admit = async (chunk: Buffer) => {
    checkLimit("upload", (received += chunk.length), "The request");
    // Small files fit their streams' buffers and never hold the parser back, so they would pile up
    // in memory.
    await earlierWritten;
    return chunk;
  };
  try {
    // Cancelling the body would stall the connection, and a client that is still sending would
    // never read the refusal.
    const chunks =
      (request.body as ReadableStream<Buffer> | null)?.values({ preventCancel: true }) ?? [];
    await pipeline(Readable.from(chunks, { objectMode: false }).map(admit), parser);
  } finally {
    await written;
  }
  return form;
}

/**
 * Runs a job on a multipart form whose files have been written to scratch. Limits hold as the bytes
 * arrive, and the job's tasks stop if the client hangs up.
 */
export async function withForm<T>(request: Request, use: (form: Form) => Promise<T>): Promise<T> {
  checkLimit("upload", Number(request.headers.get("content-length")), "The request");
  return withScratch(async (folder) => {
    const form = await spoolForm(request, folder).catch((error: NodeJS.ErrnoException) => {
      throw isUserError(error) || error.syscall
        ? error
        : new UserError(
            "bad_request",
            `The request is not a whole multipart form (${messageOf(error)}).`,
          );
    });
    if (!form.files.length)
      throw new UserError(
        "bad_request",
        "file: is required. Send each file as a multipart field named `file`.",
      );
    return onBehalfOf({ signal: request.signal }, () => use(form)).catch((error: unknown) => {
      if (error !== request.signal.reason) throw error;
      throw new UserError("bad_request", "The client hung up before its upload had been read.");
    });
  });
}
