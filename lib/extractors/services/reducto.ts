import type { ClientOptions } from "reductoai";
import { objectAt } from "../../formats/predictions/loose";
import type { Json } from "../../json/value";
import { SDK_TIMEOUT_MS, type Service } from "./service";

const USD_PER_CREDIT = 0.015;
const ENDED = ["Completed", "Failed", "Cancelled"];

export const reducto: Service = {
  title: "Reducto",
  maker: "Reducto",
  keySettings: ["REDUCTO_API_KEY"],
  urlSetting: "REDUCTO_BASE_URL",
  defaultUrl: "https://platform.reducto.ai",
  // Plans from before September 2026 pay in credits, and more: up to 4 a page, or for Deep 30 a
  // document, 6 a page and a tenth for each value, of which 100 a page are allowed for.
  tiers: {
    standard: { perPage: 0.02, worst: (pages) => 4 * pages * USD_PER_CREDIT },
    deep: { perPage: 0.04, worst: (pages) => (30 + 16 * pages) * USD_PER_CREDIT },
  },
  usdPerCredit: USD_PER_CREDIT,
  takes: [
    ...["pdf", "png", "jpg", "jpeg", "gif", "tif", "tiff", "heic"],
    ...["docx", "doc", "pptx", "ppt", "xlsx", "xls", "csv", "html", "txt", "rtf"],
  ],
  maxMegabytes: 100,
  gives: ["citations", "confidence"],

  async open({ key, url, fetch }) {
    const { Reducto } = await import("reductoai");
    const client = new Reducto({
      apiKey: key,
      baseURL: url,
      fetch: fetch as unknown as ClientOptions["fetch"],
      maxRetries: 0,
      timeout: SDK_TIMEOUT_MS,
    });
    return {
      async extract({ file, extension, schema, instructions, tier, citations, confidence }, steps) {
        const upload = () => client.upload({ file, extension });
        const input = await steps.once("file", async () => (await upload()).file_id);
        const start = () =>
          client.extract.runJob({
            input,
            instructions: { schema, system_prompt: instructions },
            settings: {
              deep_extract: tier === "deep",
              // Its confidence is a part of each citation.
              citations: { enabled: citations || confidence, numerical_confidence: confidence },
            },
          });
        const id = await steps.start(
          "job",
          async () => (await start()).job_id,
          // Nothing promises that a job's configuration names its file, so absence proves nothing.
          async () => {
            const { jobs } = await client.job.getAll({ limit: 500 });
            return (
              jobs.find(({ raw_config }) => raw_config?.includes(`"${input}"`))?.job_id ?? null
            );
          },
        );
        const job = await steps.poll(
          () => client.job.get(id),
          ({ status }) => ENDED.includes(status),
        );
        if (job.status !== "Completed") return { response: job, error: job.reason ?? job.status };

        const response = objectAt(job.result as Json);
        // A large result is given as a link.
        const { type, url: link } = objectAt(response.result);
        const isLink = type === "url" && typeof link === "string";
        const result = isLink ? await steps.download(link) : response.result;
        // It comes as a list of one, which must not pass for the rows of a list in the schema.
        const isListed = Array.isArray(result) && result.length === 1 && !response.citations;
        return {
          response: { ...response, result: isListed ? result[0] : result },
          credits: objectAt(response.usage).credits as number | null,
        };
      },
      cancel: async ({ job }) => job && client.job.cancel(job),
      // The SDK has no methods for these yet.
      deletions: {
        job: (id) => client.delete(`/job/${encodeURIComponent(id)}`),
        file: (id) => client.delete(`/upload/${encodeURIComponent(id.replace("reducto://", ""))}`),
      },
    };
  },
};
