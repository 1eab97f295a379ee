import { objectAt } from "../../formats/predictions/loose";
import { SIDE_KEY } from "../../formats/predictions/services/datalab";
import type { Json, JsonObject } from "../../json/value";
import { Rejected } from "../faults";
import type { Order, Service } from "./service";

/** Its prices for one mode differ between its pages, and a bill is rounded up to the cent. */
const tier = (perPage: number) => ({
  perPage,
  worst: (pages: number) => 2 * perPage * pages + 0.01,
});

function formOf({ file, schema, tier, citations }: Order): FormData {
  const form = new FormData();
  form.set("file", file);
  form.set("page_schema", JSON.stringify(schema));
  form.set("extraction_mode", tier);
  form.set("mode", tier);
  // The boxes of cited blocks are in the parsed tree.
  form.set("output_format", citations ? "json" : "markdown");
  form.set("skip_cache", "true");
  return form;
}

const hasEnded = ({ status, success }: JsonObject) => status !== "processing" || success === false;

const hasBill = (job: JsonObject) => (job.cost_breakdown ?? job.total_cost ?? null) !== null;

const filled = (job: JsonObject) =>
  Object.fromEntries(Object.entries(job).filter(([, value]) => value !== null));

/** It has no SDK for JavaScript. It deletes a result by itself, an hour after the job. */
export const datalab: Service = {
  title: "Datalab",
  maker: "Datalab",
  keySettings: ["DATALAB_API_KEY"],
  urlSetting: "DATALAB_BASE_URL",
  defaultUrl: "https://www.datalab.to",
  tiers: { balanced: tier(0.019), fast: tier(0.01), accurate: tier(0.03) },
  takes: ["pdf", "png", "jpg", "jpeg", "webp", "gif", "tiff", "docx", "pptx", "xlsx", "html"],
  maxMegabytes: 200,
  maxPages: 7000,
  dialect: {
    nulls: "not required",

    allowsName: (name, siblings) =>
      !SIDE_KEY.test(name) || !siblings.includes(name.replace(SIDE_KEY, "")),
  },
  instructsInSchema: true,
  gives: ["citations"],

  async open({ key, url, fetch }) {
    async function call(path: string, body?: FormData): Promise<JsonObject> {
      const init = { method: body ? "POST" : "GET", headers: { "x-api-key": key }, body };
      return objectAt((await (await fetch(`${url}/api/v1/extract${path}`, init)).json()) as Json);
    }
    return {
      async extract(order, steps) {
        async function start() {
          const { request_id, success, error } = await call("", formOf(order));
          if (success === false) throw new Rejected(`rejected: ${String(error)}`);
          return request_id as string;
        }
        // The answer also gives an address to ask at, to which the key must not be sent unseen.
        const id = await steps.start("job", start);
        const get = () => call(`/${encodeURIComponent(id)}`);
        const first = await steps.poll(get, hasEnded);
        // The bill comes only with a later answer. Without one, the pages are priced.
        const later = hasBill(first) ? {} : await steps.poll(get, () => true).catch(() => ({}));
        const job = { ...first, ...filled(later) };
        const link = job.result_url;
        const stored = typeof link === "string" ? objectAt(await steps.download(link)) : {};
        const bulk = { result_url: undefined, images: undefined, markdown: undefined };
        return { response: { extraction_schema_json: null, ...stored, ...filled(job), ...bulk } };
      },
    };
  },
};
