import { z } from "zod";
import { can, findBenchmark, notFound } from "@/lib/accounts/access";
import { limitRate } from "@/lib/accounts/rate-limits";
import type { Viewer } from "@/lib/accounts/viewer";
import { fileExtension } from "@/lib/benchmarks/document-file";
import { previewOf } from "@/lib/benchmarks/document-preview";
import { publicSchemaOf } from "@/lib/benchmarks/document-schema";
import { download, DOWNLOADS } from "@/lib/benchmarks/downloads";
import {
  documentsOf,
  findDocument,
  requireVersion,
  type DocumentInfo,
} from "@/lib/benchmarks/versions";
import { cellsQuerySchema } from "@/lib/leaderboard/cells/query";
import { cellWindow } from "@/lib/leaderboard/cells/schemas";
import { Catalog } from "@/lib/leaderboard/scores/catalog";
import { readCells } from "@/lib/leaderboard/cells/read-cells";
import { pagingSchema, versionParam } from "@/lib/leaderboard/scores/query";
import { streamValue } from "@/lib/store/chunks";
import { documentResponse } from "./document-response";
import { endpoint, fileResponse } from "./endpoint";
import * as schemas from "./schemas";

const documentQuery = z.object({
  document: z.string().describe("The document's id."),
  version: versionParam,
});

async function documentOf(
  viewer: Viewer,
  slug: string,
  { document, version }: z.output<typeof documentQuery>,
) {
  const benchmark = await findBenchmark(viewer, slug);
  const found = await findDocument(await requireVersion(benchmark, version), document);
  await limitRate("costly requests", viewer);
  return found;
}

export const DOCUMENT_ENDPOINTS = [
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/documents",
    summary: "A benchmark's documents",
    query: pagingSchema(500).extend({ version: versionParam }),
    answer: z.object({
      documents: z.array(
        z.object({
          id: z.string(),
          title: z.string().nullable(),
          tags: z.array(z.string()),
          pages: z.number().nullable(),
          hasPdf: z.boolean(),
          hasInstructions: z.boolean(),
          extension: z
            .string()
            .nullable()
            .describe("That of its file, such as png. Null if it has none."),
        }),
      ),
      nextOffset: schemas.nextOffset,
    }),
    async handle({ viewer, params, query }) {
      const benchmark = await findBenchmark(viewer, params.slug);
      const version = await requireVersion(benchmark, query.version);
      const all = await documentsOf(version);
      const catalog = await Catalog.of(benchmark, version);
      // Tags such as "long list" describe the gold, so hidden answers give out only those of their
      // partition.
      function tagsOf({ tags, position }: DocumentInfo): string[] {
        if (can.seeGold(viewer, benchmark)) return tags;
        return position === null ? [] : catalog.documents[position]!.tags;
      }
      const documents = all.slice(query.offset, query.offset + query.limit).map((each) => ({
        id: each.name,
        title: each.title,
        tags: tagsOf(each),
        pages: each.pages,
        hasPdf: fileExtension(each) === "pdf",
        hasInstructions: !!each.instructionsKey,
        extension: fileExtension(each),
      }));
      return { documents, nextOffset: schemas.offsetAfter(query, all.length) };
    },
  }),
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/schema",
    summary: "A document's JSON Schema, as an extractor may see it",
    query: documentQuery,
    file: "application/json",
    handle: async ({ viewer, params, query }) =>
      fileResponse(
        await publicSchemaOf(await documentOf(viewer, params.slug, query)),
        "application/json",
      ),
  }),
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/instructions",
    summary: "What the benchmark tells every extractor about a document. It may be empty",
    query: documentQuery,
    file: "text/plain",
    async handle({ viewer, params, query }) {
      const { instructionsKey: key } = await documentOf(viewer, params.slug, query);
      return fileResponse(key ? streamValue(key) : "", "text/plain");
    },
  }),
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/pdf",
    summary: "A document's PDF, whole or by a Range header",
    query: documentQuery,
    file: "application/pdf",
    async handle({ viewer, params, query, request }) {
      const document = await documentOf(viewer, params.slug, query);
      if (fileExtension(document) !== "pdf") throw notFound("PDF");
      return documentResponse(document, request);
    },
  }),
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/file",
    summary: "A document's own file, of any kind, whole or by a Range header",
    query: documentQuery,
    file: "application/octet-stream",
    async handle({ viewer, params, query, request }) {
      const document = await documentOf(viewer, params.slug, query);
      if (!document.fileKey) throw notFound("file");
      return documentResponse(document, request);
    },
  }),
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/preview",
    summary: "A text, CSV, workbook or Word document as plain text and tables, or a picture's page",
    query: documentQuery.extend({
      page: z.coerce.number().int().min(1).max(1e6).default(1),
      turns: z.coerce.number().int().min(0).max(3).default(0).describe("Quarter turns, clockwise."),
    }),
    answer: z.object({
      blocks: z.array(
        z.union([
          z.object({ type: z.enum(["heading", "paragraph", "verbatim"]), text: z.string() }),
          z.object({ type: z.literal("table"), rows: z.array(z.array(z.string())) }),
        ]),
      ),
      isCut: z.boolean(),
      picture: z.object({ url: z.string().describe("A data URL."), pages: z.number() }).nullable(),
    }),
    handle: async ({ viewer, params, query }) =>
      previewOf(await documentOf(viewer, params.slug, query), query.page, query.turns),
  }),
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/cells",
    summary: "A document's expected cells, alone or beside submissions' with their verdicts",
    query: cellsQuerySchema,
    answer: cellWindow,
    handle: ({ viewer, params, query }) => readCells(viewer, params.slug, query),
  }),
  endpoint({
    method: "GET",
    path: "/benchmarks/{slug}/files/{file}",
    summary: `One of ${DOWNLOADS.join(", ")}`,
    query: z.object({ version: versionParam }),
    file: "application/octet-stream",
    async handle({ viewer, params: { slug, file }, query }) {
      const name = DOWNLOADS.find((each) => each === file);
      if (!name) throw notFound("file");
      return fileResponse(
        await download(viewer, slug, name, query.version),
        name.endsWith(".zip") ? "application/zip" : "application/jsonl",
        `${slug}-${name}`,
      );
    },
  }),
];
