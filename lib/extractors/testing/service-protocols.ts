// Each service's routes and shapes, after its SDK and its documentation.
import { objectAt } from "../../formats/predictions/loose";
import type { Json, JsonObject } from "../../json/value";

export interface Upload {
  name: string;
  bytes: Buffer;
}

/** Paid work that a stand-in has begun. */
export interface StandInJob {
  id: string;
  fileId?: string;
  file?: Upload;
  schema?: Json;
  instructions?: Json;
  /** The request's whole body. */
  body: JsonObject;
  polls: number;
  answer?: JsonObject;
  failure?: string;
}

export interface Call {
  body: JsonObject;
  /** The file in a form. */
  file?: Upload;
  query: URLSearchParams;
  /** What stood for `ID` in the route. */
  id: string;
}

/** What a stand-in holds. Its methods throw a refusal for an unknown id or a bad schema. */
export interface Desk {
  jobs: StandInJob[];
  upload(file: Upload | undefined): string;
  file(id: Json | undefined): Upload;
  start(job: Omit<StandInJob, "id" | "polls">): StandInJob;
  /** Undefined while the job is running. */
  ended(id: string): StandInJob | undefined;
  remove(id: string): object;
  cancel(id: string): object;
  /** Puts a value on another host, and gives its address. */
  link(value: unknown): string;
}

type Routes = Record<string, (call: Call, desk: Desk) => unknown>;

const BOX = { left: 0.5, top: 0.25, width: 0.25, height: 0.125 };
export const STAND_IN_PLACE = { page: 1, bbox: Object.values(BOX) };

/** Mirrors the top level of an answer. */
const eachField = (answer: JsonObject = {}, leaf: (value: Json) => unknown) =>
  Object.fromEntries(Object.entries(answer).map(([key, value]) => [key, leaf(value)]));

const llamaextract: Routes = {
  "POST /api/v1/beta/files": ({ file }, desk) => ({ id: desk.upload(file) }),
  "POST /api/v2/extract": ({ body }, desk) => {
    const { data_schema: schema, system_prompt: instructions } = objectAt(body.configuration);
    const fileId = String(body.file_input);
    return { id: desk.start({ fileId, file: desk.file(fileId), schema, instructions, body }).id };
  },
  "GET /api/v2/extract": ({ query }, { jobs }) => ({
    items: jobs
      .filter(({ fileId }) => fileId === query.get("file_input"))
      .map(({ id, fileId }) => ({ id, file_input: fileId })),
  }),
  "GET /api/v2/extract/ID": ({ id, query }, desk) => {
    const job = desk.ended(id);
    if (!job) return { id, status: "RUNNING", extract_result: null };
    if (job.failure)
      return { id, status: "FAILED", error_message: job.failure, extract_result: null };
    const expands = (part: string) => query.getAll("expand").includes(part);
    const page_dimensions = { width: 8, height: 8 };
    const citation = [{ page: 1, bounding_boxes: [{ x: 4, y: 2, w: 2, h: 1 }], page_dimensions }];
    const document_metadata = eachField(job.answer, () => ({ citation, confidence: 0.75 }));
    return {
      id,
      status: "COMPLETED",
      extract_result: job.answer,
      extract_metadata: expands("extract_metadata")
        ? { field_metadata: { document_metadata }, parse_job_id: `parse-of-${id}` }
        : null,
      usage: expands("usage") ? { credits: 25 } : null,
    };
  },
  "POST /api/v2/extract/ID/cancel": ({ id }, desk) => desk.cancel(id),
  "DELETE /api/v2/extract/ID": ({ id }, desk) => desk.remove(id),
  "DELETE /api/v2/parse/ID": ({ id }, desk) => desk.remove(id),
  "DELETE /api/v1/beta/files/ID": ({ id }, desk) => desk.remove(id),
};

const reducto: Routes = {
  "POST /upload": ({ file }, desk) => ({ file_id: `reducto://${desk.upload(file)}` }),
  "POST /extract_async": ({ body }, desk) => {
    const { schema, system_prompt: instructions } = objectAt(body.instructions);
    const fileId = String(body.input).replace("reducto://", "");
    return {
      job_id: desk.start({ fileId, file: desk.file(fileId), schema, instructions, body }).id,
    };
  },
  "GET /jobs": (_, { jobs }) => ({
    jobs: jobs.map(({ id, body }) => ({ job_id: id, raw_config: JSON.stringify(body) })),
  }),
  "GET /job/ID": ({ id }, desk) => {
    const job = desk.ended(id);
    if (!job) return { status: "Pending", progress: 0.5, reason: null, result: null };
    if (job.failure) return { status: "Failed", reason: job.failure, result: null };
    const citations = [
      { bbox: { ...BOX, page: 1 }, granular_confidence: { extract_confidence: 0.75 } },
    ];
    const cites = objectAt(objectAt(job.body.settings).citations).enabled;
    const cited = () => desk.link(eachField(job.answer, (value) => ({ value, citations })));
    const result = cites ? { type: "url", url: cited() } : [job.answer];
    return { status: "Completed", result: { result, usage: { num_pages: 1, credits: null } } };
  },
  "POST /cancel/ID": ({ id }, desk) => desk.cancel(id),
  "DELETE /job/ID": ({ id }, desk) => desk.remove(id),
  "DELETE /upload/ID": ({ id }, desk) => desk.remove(id),
};

const extend: Routes = {
  "POST /files/upload": ({ file }, desk) => ({ object: "file", id: desk.upload(file) }),
  "GET /files/ID": ({ id }, desk) => ({ id, name: desk.file(id).name }),
  "POST /extract_runs": ({ body }, desk) => {
    const { schema, extractionRules: instructions } = objectAt(body.config);
    const fileId = String(objectAt(body.file).id);
    return { id: desk.start({ fileId, file: desk.file(fileId), schema, instructions, body }).id };
  },
  "GET /extract_runs": ({ query }, { jobs }) => ({
    data: jobs
      .filter(({ file }) => file!.name.includes(query.get("fileNameContains")!))
      .map(({ id, fileId }) => ({ id, file: { id: fileId } })),
  }),
  "GET /extract_runs/ID": ({ id }, desk) => {
    const job = desk.ended(id);
    const run = { object: "extract_run", id, reviewed: false, output: null };
    if (!job) return { ...run, status: "PROCESSING" };
    if (job.failure) return { ...run, status: "FAILED", failureReason: job.failure };
    const polygon = [
      { x: 4, y: 2 },
      { x: 6, y: 3 },
    ];
    const citations = [{ page: { number: 1, width: 8, height: 8 }, polygon }];
    const metadata = eachField(job.answer, () => ({ citations, reviewAgentScore: 4 }));
    return {
      ...run,
      status: "PROCESSED",
      output: { value: job.answer, metadata },
      parseRunId: `parse-of-${id}`,
      usage: { credits: 3, totalCredits: 5 },
    };
  },
  "POST /extract_runs/ID/cancel": ({ id }, desk) => desk.cancel(id),
  "DELETE /extract_runs/ID": ({ id }, desk) => desk.remove(id),
  "DELETE /parse_runs/ID": ({ id }, desk) => desk.remove(id),
  "DELETE /files/ID": ({ id }, desk) => desk.remove(id),
};

const RANGE = { start: 0, end: 4 };

const landingai: Routes = {
  "POST /v2/parse/jobs": ({ file }, desk) => ({ job_id: desk.upload(file), status: "pending" }),
  // The stand-in's Markdown is the file's id.
  "GET /v2/parse/jobs/ID": ({ id }) => {
    const box = { xmin: 0.5, ymin: 0.25, xmax: 0.75, ymax: 0.375 };
    const structure = { children: [{ children: [{ grounding: { page: 1, range: RANGE, box } }] }] };
    const metadata = { page_count: 1, billing: { total_credits: 1 } };
    return { job_id: id, status: "completed", result: { markdown: id, structure, metadata } };
  },
  "POST /v2/extract/jobs": ({ body }, desk) => {
    const { schema, markdown } = body;
    const isParsed = /^file-\d+$/.test(String(markdown));
    const file = isParsed
      ? desk.file(markdown)
      : { name: "", bytes: Buffer.from(String(markdown)) };
    const { id } = desk.start({ file, schema, instructions: objectAt(schema).description, body });
    return { job_id: id, status: "pending" };
  },
  "GET /v2/extract/jobs/ID": ({ id }, desk) => {
    const job = desk.ended(id);
    if (!job) return { job_id: id, status: "processing" };
    if (job.failure) return { job_id: id, status: "failed", error: { message: job.failure } };
    const result = {
      extraction: job.answer,
      extraction_metadata: eachField(job.answer, (value) => ({ value, ranges: [RANGE] })),
      metadata: { model_version: "extract-1", billing: { total_credits: 2 } },
    };
    return { job_id: id, status: "completed", result };
  },
};

const mistralOcr: Routes = {
  "POST /v1/ocr": ({ body }, desk) => {
    const { document_url, image_url, document_name = "" } = objectAt(body.document);
    const bytes = Buffer.from(String(document_url ?? image_url).split(",")[1]!, "base64");
    const { schema } = objectAt(objectAt(body.document_annotation_format).json_schema);
    const instructions = body.document_annotation_prompt;
    const file = { name: String(document_name), bytes };
    const { answer } = desk.start({ file, schema, instructions, body });
    return {
      pages: [{ index: 0, markdown: "", images: [], dimensions: null }],
      model: "mistral-ocr-1",
      document_annotation: JSON.stringify(answer),
      usage_info: { pages_processed: 1 },
    };
  },
};

const datalab: Routes = {
  "POST /api/v1/extract": ({ body, file }, desk) => {
    const schema = JSON.parse(String(body.page_schema)) as JsonObject;
    const { id } = desk.start({ file, schema, instructions: schema.description, body });
    return { success: true, request_id: id, request_check_url: desk.link({}) };
  },
  "GET /api/v1/extract/ID": ({ id }, desk) => {
    const job = desk.ended(id);
    if (!job) return { status: "processing", success: null };
    if (job.failure) return { status: "complete", success: false, error: job.failure };
    const cited = Object.keys(job.answer!).map((key) => [`${key}_citations`, ["/page/0/Text/1"]]);
    const children = [{ id: "/page/0/Text/1", bbox: [4, 2, 6, 3] }];
    const hasTree = job.body.output_format === "json";
    const stored = {
      extraction_schema_json: JSON.stringify({ ...job.answer, ...Object.fromEntries(cited) }),
      json: hasTree ? { children: [{ id: "/page/0/Page/0", bbox: [0, 0, 8, 8], children }] } : null,
    };
    return {
      status: "complete",
      success: true,
      page_count: 1,
      extraction_schema_json: null,
      result_url: desk.link(stored),
      // The first answer that is complete has no bill yet.
      cost_breakdown: job.polls > 2 ? { final_cost_cents: 2 } : null,
    };
  },
};

export const SERVICE_ROUTES: Record<string, Routes> = {
  llamaextract,
  reducto,
  extend,
  landingai,
  "mistral-ocr": mistralOcr,
  datalab,
};
