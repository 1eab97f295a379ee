import type { ExtractConfiguration } from "@llamaindex/llama-cloud/resources/extract";
import { SDK_TIMEOUT_MS, type Service } from "./service";

const USD_PER_CREDIT = 0.00125;
const ENDED = ["COMPLETED", "FAILED", "CANCELLED"];

/** Credits a page, to extract and to parse. */
const tier = (extract: number, parse: number) => ({ perPage: (extract + parse) * USD_PER_CREDIT });

/** Past 200 fields the dearest tier bills each page twice, and once more for every 800. */
const passesFor = (fields: number) => (fields > 200 ? 1 + Math.ceil(fields / 800) : 1);

export const llamaExtract: Service = {
  title: "LlamaExtract",
  maker: "LlamaIndex",
  keySettings: ["LLAMA_CLOUD_API_KEY"],
  urlSetting: "LLAMA_CLOUD_BASE_URL",
  defaultUrl: "https://api.cloud.llamaindex.ai",
  tiers: {
    agentic: tier(15, 10),
    cost_effective: tier(5, 3),
    agentic_plus: {
      ...tier(50, 10),
      worst: (pages, fields) => pages * tier(50 * passesFor(fields), 10).perPage,
    },
    turbo: tier(35, 0),
  },
  usdPerCredit: USD_PER_CREDIT,
  takes: ["pdf", "png", "jpg", "jpeg", "docx", "xlsx", "txt", "csv", "json", "html", "htm", "md"],
  maxMegabytes: 100,
  maxPages: 500,
  dialect: { nulls: "anyOf", maxDepth: 6, maxProperties: 5000 },
  gives: ["citations", "confidence"],

  async open({ key, url, fetch }) {
    const { LlamaCloud } = await import("@llamaindex/llama-cloud");
    const settings = { maxRetries: 0, timeout: SDK_TIMEOUT_MS, logLevel: "off" } as const;
    const { files, extract, parsing } = new LlamaCloud({
      apiKey: key,
      baseURL: url,
      fetch,
      ...settings,
    });
    return {
      async extract({ file, schema, instructions, tier, citations, confidence }, steps) {
        const upload = () => files.create({ file, purpose: "extract" });
        const file_input = await steps.once("file", async () => (await upload()).id);
        const configuration = {
          data_schema: schema,
          tier,
          system_prompt: instructions,
          cite_sources: citations,
          confidence_scores: confidence,
          // A stored result would make a repeat no repeat, and its time and cost too low.
          disable_cache: true,
        } as ExtractConfiguration;
        const id = await steps.start(
          "job",
          async () => (await extract.create({ file_input, configuration })).id,
          async () => {
            const { items } = await extract.list({ file_input });
            return items.find((job) => job.file_input === file_input)?.id;
          },
        );
        const job = await steps.poll(
          () => extract.get(id, { expand: ["extract_metadata", "usage", "configuration"] }),
          ({ status }) => ENDED.includes(status),
        );
        const parseId = job.extract_metadata?.parse_job_id;
        if (parseId) await steps.once("parse", async () => parseId);
        return {
          response: { ...job, configuration: undefined },
          credits: job.usage?.credits,
          model: job.configuration?.version,
        };
      },
      cancel: async ({ job }) => job && extract.cancel(job),
      deletions: {
        job: (id) => extract.delete(id),
        parse: (id) => parsing.delete(id),
        file: (id) => files.delete(id),
      },
    };
  },
};
