import type { Job, V2ExtractResult, V2ParseResponse } from "landingai-ade/resources/v2/types";
import { TEXT_EXTENSIONS } from "../../formats/disk/file-kinds";
import { SDK_TIMEOUT_MS, type Outcome, type Service } from "./service";

const failureOf = ({ raw, error, status }: Job): Outcome => ({
  response: raw,
  error: error?.message ?? error?.code ?? `its status is ${status}`,
});

export const landingAi: Service = {
  title: "LandingAI",
  maker: "LandingAI",
  keySettings: ["VISION_AGENT_API_KEY", "LANDING_AI_API_KEY"],
  urlSetting: "LANDINGAI_ADE_V2_BASE_URL",
  defaultUrl: "https://api.ade.landing.ai",
  // It bills by characters read and written. The worst is a page of 10,000 and an answer of twice that.
  tiers: { standard: { perPage: 0.047, worst: (pages) => 0.25 * pages } },
  usdPerCredit: 0.01,
  leastBytesAPage: 10_000,
  takes: ["pdf", "png", "jpg", "jpeg", ...TEXT_EXTENSIONS],
  dialect: { nulls: "not required", hasTextEnums: true },
  instructsInSchema: true,
  gives: ["citations"],

  async open({ key, url, fetch }) {
    const { LandingAIADE } = await import("landingai-ade");
    const settings = { maxRetries: 0, timeout: SDK_TIMEOUT_MS, logLevel: "off" } as const;
    const client = new LandingAIADE({
      apikey: key,
      baseURL: url,
      v2BaseURL: url,
      fetch,
      ...settings,
    });
    const { parseJobs, extractJobs } = client.v2;
    const hasEnded = (job: Job) => job.is_terminal;
    return {
      async extract({ file, extension, schema, citations }, steps) {
        // It extracts from text, so a file that is text needs no parse.
        let parsed: V2ParseResponse | undefined;
        if (!TEXT_EXTENSIONS.includes(extension)) {
          const parse = async () => (await parseJobs.create({ document: file })).job_id;
          const parseId = await steps.start("parse", parse);
          const job = await steps.poll(() => parseJobs.get(parseId), hasEnded);
          if (job.status !== "completed") return failureOf(job);
          parsed = job.result as V2ParseResponse;
        }
        const markdown = parsed ? parsed.markdown : await file.text();
        // Unless it is strict, it silently drops the fields that it does not support.
        const start = () => extractJobs.create({ schema, markdown, strict: true });
        const id = await steps.start("job", async () => (await start()).job_id);
        const job = await steps.poll(() => extractJobs.get(id), hasEnded);
        if (job.status !== "completed") return failureOf(job);

        const result = job.result as V2ExtractResult;
        const { billing, credit_usage, model_version, version } = result.metadata;
        const extracting = billing?.total_credits ?? credit_usage;
        const parsing = parsed ? parsed.metadata.billing?.total_credits : 0;
        const structure = citations ? parsed?.structure : undefined;
        return {
          response: { ...result, markdown: undefined, structure },
          credits: extracting && typeof parsing === "number" ? extracting + parsing : undefined,
          pages: parsed?.metadata.page_count,
          model: model_version ?? version,
        };
      },
    };
  },
};
