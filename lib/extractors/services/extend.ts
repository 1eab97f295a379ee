import type { Extend } from "extend-ai";
import { SDK_TIMEOUT_MS, type Order, type Service } from "./service";

const USD_PER_CREDIT = 0.0125;
const ENDED = ["PROCESSED", "FAILED", "CANCELLED"];
/** Credits a page that the review agent and the parser's corrections may add. */
const SURCHARGES = 3;

const tier = (credits: number) => ({
  perPage: credits * USD_PER_CREDIT,
  worst: (pages: number) => pages * (credits + SURCHARGES) * USD_PER_CREDIT,
});

function configOf(order: Order): Extend.ExtractConfigJson {
  const { schema, instructions, tier, citations, confidence } = order;
  const isLight = tier === "light";
  return {
    schema,
    extractionRules: instructions,
    baseProcessor: isLight ? "extraction_light" : "extraction_performance",
    parseConfig: { engine: isLight ? "parse_light" : "parse_performance" },
    advancedOptions: {
      citationsEnabled: citations,
      ...(citations && { arrayCitationStrategy: "property" }),
      ...(confidence && { reviewAgent: { enabled: true } }),
      ...(tier === "max_context" && { arrayStrategy: { type: "large_array_max_context" } }),
    },
  };
}

export const extend: Service = {
  title: "Extend",
  maker: "Extend",
  keySettings: ["EXTEND_API_KEY"],
  urlSetting: "EXTEND_BASE_URL",
  defaultUrl: "https://api.extend.ai",
  tiers: { performance: tier(5), light: tier(1), max_context: tier(8) },
  usdPerCredit: USD_PER_CREDIT,
  takes: ["pdf", "png", "jpg", "jpeg", "tif", "tiff", "docx", "pptx", "xlsx", "xls", "csv", "txt"],
  dialect: {
    nulls: "type list",
    isAlwaysNullable: true,
    hasTextEnums: true,
    hasPlainItems: true,
    allowsName: (name) => name !== "id" && /^[\w-]+$/.test(name),
    maxDepth: 5,
  },
  gives: ["citations", "confidence"],

  async open({ key, url, fetch }) {
    const { ExtendClient } = await import("./extend-sdk");
    const settings = { maxRetries: 0, timeoutInSeconds: Math.floor(SDK_TIMEOUT_MS / 1000) };
    const client = new ExtendClient({ token: key, baseUrl: url, fetch, ...settings });
    const { files, extractRuns, parseRuns } = client;
    return {
      async extract(order, steps) {
        const fileId = await steps.once(
          "file",
          async () => (await files.upload(order.file, {})).id,
        );
        const start = () => extractRuns.create({ file: { id: fileId }, config: configOf(order) });
        const id = await steps.start(
          "job",
          async () => (await start()).id,
          async () => {
            const { name } = await files.retrieve(fileId);
            const { data } = await extractRuns.list({ fileNameContains: name });
            return data.find(({ file }) => file?.id === fileId)?.id;
          },
        );
        const run = await steps.poll(
          () => extractRuns.retrieve(id),
          ({ status }) => ENDED.includes(status),
        );
        const { parseRunId, usage, failureReason, failureMessage } = run;
        if (parseRunId) await steps.once("parse", async () => parseRunId);
        return {
          response: { ...run, config: undefined },
          error: failureReason ? `${failureReason}. ${failureMessage ?? ""}` : undefined,
          // `credits` leaves out the parse that the run started.
          credits: usage?.totalCredits,
          model: run.config?.baseVersion,
        };
      },
      cancel: async ({ job }) => job && extractRuns.cancel(job),
      deletions: {
        job: (id) => extractRuns.delete(id),
        parse: (id) => parseRuns.delete(id),
        file: (id) => files.delete(id),
      },
    };
  },
};
