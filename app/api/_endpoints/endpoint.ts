import { Readable } from "node:stream";
import { ReadableStream as WebStream } from "node:stream/web";
import type { z } from "zod";
import type { Viewer } from "@/lib/accounts/viewer";

interface Call<Query, Body> {
  viewer: Viewer;
  request: Request;
  params: { slug: string; id: string; file: string };
  query: Query;
  body: Body;
}

/**
 * A route of the API. Its schemas check requests, filter answers, and make the OpenAPI document.
 */
export interface Endpoint<
  Query extends z.ZodObject = z.ZodObject,
  Body extends z.ZodObject = z.ZodObject,
  Answer extends z.ZodType = z.ZodType,
> {
  method: "GET" | "POST" | "PATCH" | "DELETE";
  /** Below /api/v1, with `{name}` for a parameter. */
  path: string;
  summary: string;
  query?: Query;
  body?: Body;
  /**
   * The fields of a multipart form, beside its files. The handler reads it, since it must stream.
   */
  form?: z.ZodObject;
  status?: number;
  answer?: Answer;
  /** The media type of an answer that is a file. */
  file?: string;
  handle(call: Call<z.output<Query>, z.output<Body>>): Promise<z.input<Answer> | Response>;
}

export function endpoint<
  Query extends z.ZodObject,
  Body extends z.ZodObject,
  Answer extends z.ZodType,
>(definition: Endpoint<Query, Body, Answer>) {
  return definition as unknown as Endpoint;
}

export function fileResponse(
  content: string | AsyncIterable<string | Uint8Array>,
  type: string,
  name?: string,
  init: { status?: number; headers?: Record<string, string> } = {},
) {
  // Not `Readable.toWeb`, which throws an uncaught error when a reader hangs up.
  const body =
    typeof content === "string"
      ? content
      : (WebStream.from(Readable.from(content, { objectMode: false })) as ReadableStream);
  const disposition: Record<string, string> = name
    ? { "content-disposition": `attachment; filename="${name.replace(/[^\w.-]+/g, "-")}"` }
    : {};
  const contentType = /^(image\/|application\/(pdf|zip|octet-stream))/.test(type)
    ? type
    : `${type}; charset=utf-8`;
  return new Response(body, {
    status: init.status,
    headers: { "content-type": contentType, ...disposition, ...init.headers },
  });
}
