import { z } from "zod";
import { ERROR_STATUS } from "@/lib/errors";
import { siteUrl } from "@/lib/runtime/site-url";
import type { Endpoint } from "./endpoint";

function jsonSchema(schema: z.ZodType, io: "input" | "output") {
  return { ...z.toJSONSchema(schema, { io, unrepresentable: "any" }), $schema: undefined };
}

const errorSchema = z.object({
  error: z.object({
    code: z.enum([...Object.keys(ERROR_STATUS), "internal"]),
    message: z.string(),
    choices: z
      .record(z.string(), z.array(z.string()))
      .optional()
      .describe("Values of the request's fields, by field, any of which may mend it."),
  }),
});
const asJson = (schema: z.ZodType, io: "input" | "output") => ({
  "application/json": { schema: jsonSchema(schema, io) },
});

function formSchema(form: z.ZodObject) {
  const { properties, required = [] } = jsonSchema(form, "input");
  const file = {
    type: "array",
    items: { type: "string", contentMediaType: "application/octet-stream" },
  };
  return { type: "object", properties: { ...properties, file }, required: [...required, "file"] };
}

function operationOf({ path, summary, query, body, form, status = 200, answer, file }: Endpoint) {
  const { properties = {}, required = [] } = query ? jsonSchema(query, "input") : {};
  const content = body
    ? asJson(body, "input")
    : form && { "multipart/form-data": { schema: formSchema(form) } };
  return {
    summary,
    parameters: [
      ...[...path.matchAll(/{(\w+)}/g)].map(([, name]) => ({
        name,
        in: "path",
        required: true,
        schema: { type: "string" },
      })),
      ...Object.entries(properties).map(([name, schema]) => ({
        name,
        in: "query",
        required: required.includes(name),
        schema,
      })),
    ],
    requestBody: content && { required: true, content },
    responses: {
      [status]: {
        description: summary,
        content: answer ? asJson(answer, "output") : { [file ?? "application/json"]: {} },
      },
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

export function openApiOf(endpoints: Endpoint[]) {
  const paths: Record<string, Record<string, unknown>> = {
    "/api/health": {
      get: {
        summary: "200 once the site is ready for use",
        responses: { 200: { description: "Ready" }, 503: { description: "Not ready" } },
      },
    },
  };
  for (const each of endpoints)
    (paths[`/api/v1${each.path}`] ??= {})[each.method.toLowerCase()] = operationOf(each);
  return {
    openapi: "3.1.0",
    info: { title: "ExtractBench leaderboard", version: "1" },
    servers: [{ url: new URL(siteUrl()).origin }],
    security: [{}, { token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        Error: {
          description: "What you may not see is 404.",
          content: asJson(errorSchema, "output"),
        },
      },
    },
  };
}
