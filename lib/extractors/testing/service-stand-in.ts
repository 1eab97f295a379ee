import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import type { JsonObject } from "../../json/value";
import { SERVICES } from "../services";
import { SERVICE_ROUTES, type Desk, type StandInJob, type Upload } from "./service-protocols";
import { schemaFault } from "./service-rules";
import { serveLoopback, STAND_IN_KEY } from "./stand-in";

class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** A fault to play: a refusal, or a connection that is cut before or after the service has acted. */
export type Fault =
  | { status: number; message?: string; headers?: Record<string, string> }
  | "cut before"
  | "cut after";

export interface Script {
  /** The answer to a job, in the shape of the schema that it was sent, or why it fails. */
  answer(job: StandInJob): JsonObject | string;
  /** Called with each request's route, such as `GET /job/ID`. */
  fault?(route: string): Fault | undefined | Promise<Fault | undefined>;
  /** Whether jobs stay running. Otherwise each ends at its second poll. */
  isSlow?(): boolean;
}

async function readBody(incoming: IncomingMessage): Promise<{ body: JsonObject; file?: Upload }> {
  const bytes = await buffer(incoming);
  const type = incoming.headers["content-type"] ?? "";
  if (!type.startsWith("multipart/"))
    return { body: bytes.length ? (JSON.parse(bytes.toString()) as JsonObject) : {} };
  const form = await new Response(bytes, { headers: { "content-type": type } }).formData();
  const body: JsonObject = {};
  let file: Upload | undefined;
  for (const [name, value] of form) {
    if (typeof value === "string") body[name] = value;
    else file = { name: value.name, bytes: Buffer.from(await value.arrayBuffer()) };
  }
  return { body, file };
}

/** A server that plays one service. `env` points the service at it, with a key. */
export async function startServiceStandIn(name: string, script: Script) {
  const jobs: StandInJob[] = [];
  const files = new Map<string, Upload>();
  const removed: string[] = [];
  const cancelled: string[] = [];
  const routes: string[] = [];
  const links: unknown[] = [];
  /** The headers of each request to the other host. */
  const elsewhere: IncomingHttpHeaders[] = [];
  const other = await serveLoopback((incoming, response) => {
    elsewhere.push(incoming.headers);
    response.end(JSON.stringify(links[Number(incoming.url!.slice(1))] ?? null));
  });

  function known<T>(id: string, found: T | undefined): T {
    if (found && !removed.includes(id)) return found;
    throw new Refusal(404, `There is no ${id}.`);
  }

  const desk: Desk = {
    jobs,
    upload(file) {
      if (!file) throw new Refusal(422, "A file is required.");
      const id = `file-${files.size + 1}`;
      files.set(id, file);
      return id;
    },
    file: (id) => known(String(id), files.get(String(id))),
    start(asked) {
      const fault = schemaFault(name, asked.schema);
      if (fault) throw new Refusal(400, fault);
      const job: StandInJob = { ...asked, id: `job-${jobs.length + 1}`, polls: 0 };
      const answer = script.answer(job);
      jobs.push(Object.assign(job, typeof answer === "string" ? { failure: answer } : { answer }));
      return job;
    },
    ended(id) {
      const job = known(
        id,
        jobs.find((each) => each.id === id),
      );
      return !script.isSlow?.() && ++job.polls > 1 ? job : undefined;
    },
    remove: (id) => ({ id: removed.push(id) }),
    cancel: (id) => ({ id: cancelled.push(id) }),
    link: (value) => `${other.url}/${links.push(value) - 1}`,
  };

  const server = await serveLoopback(async (incoming, response) => {
    const url = new URL(incoming.url!, "http://127.0.0.1");
    const id = /(?:parse-of-)?(?:file|job)-\d+/.exec(url.pathname)?.[0] ?? "";
    const route = `${incoming.method} ${id ? url.pathname.replace(id, "ID") : url.pathname}`;
    const reply = (status: number, value: unknown, headers = {}) =>
      response
        .writeHead(status, { "content-type": "application/json", ...headers })
        .end(JSON.stringify(value));
    try {
      const call = { ...(await readBody(incoming)), query: url.searchParams, id };
      routes.push(route);
      const key = incoming.headers[name === "datalab" ? "x-api-key" : "authorization"];
      if (!key?.includes(STAND_IN_KEY)) throw new Refusal(401, `Invalid key: ${key}`);
      const fault = await script.fault?.(route);
      if (fault === "cut before") return void response.destroy();
      if (typeof fault === "object")
        return void reply(fault.status, { detail: fault.message ?? "It failed." }, fault.headers);
      const answer = known(route, SERVICE_ROUTES[name]![route])(call, desk);
      if (fault) response.destroy();
      else reply(200, answer);
    } catch (error) {
      reply(error instanceof Refusal ? error.status : 500, { detail: (error as Error).message });
    }
  });

  const { keySettings, urlSetting } = SERVICES.get(name)!;
  const env = {
    [keySettings[0]!]: STAND_IN_KEY,
    [urlSetting]: server.url,
    EXTRACTBENCH_POLL_SECONDS: "0",
  };
  const close = async () => void (await Promise.all([server.close(), other.close()]));
  const seen = { jobs, files, removed, cancelled, routes, elsewhere };
  return { url: server.url, otherUrl: other.url, env, close, ...seen };
}
