import { SDK_TIMEOUT_MS, type Order, type Service } from "./service";

/** The file goes inside the request, so nothing is left with the service to delete. */
async function documentOf({ file }: Order) {
  const url = `data:${file.type};base64,${Buffer.from(await file.arrayBuffer()).toString("base64")}`;
  return file.type.startsWith("image/")
    ? ({ type: "image_url", imageUrl: url } as const)
    : ({ type: "document_url", documentUrl: url, documentName: file.name } as const);
}

export const mistralOcr: Service = {
  title: "Mistral OCR",
  maker: "Mistral",
  keySettings: ["MISTRAL_API_KEY"],
  urlSetting: "MISTRAL_BASE_URL",
  defaultUrl: "https://api.mistral.ai",
  tiers: { latest: { perPage: 0.005 } },
  takes: ["pdf", "png", "jpg", "jpeg", "avif", "docx", "pptx", "txt"],
  maxMegabytes: 50,
  maxPages: 1000,
  dialect: { nulls: "anyOf", isStrict: true },
  gives: [],

  async open({ key, url, fetch }) {
    // The whole SDK is many times larger than this one call.
    const { MistralCore } = await import("@mistralai/mistralai/core.js");
    const { ocrProcess } = await import("@mistralai/mistralai/funcs/ocrProcess.js");
    const { HTTPClient } = await import("@mistralai/mistralai/lib/http.js");
    const { unwrapAsync } = await import("@mistralai/mistralai/types/fp.js");
    const client = new MistralCore({
      apiKey: key,
      serverURL: url,
      httpClient: new HTTPClient({ fetcher: fetch }),
      timeoutMs: SDK_TIMEOUT_MS,
    });
    return {
      async extract(order, steps) {
        const jsonSchema = { name: "extraction", schemaDefinition: order.schema, strict: true };
        const request = {
          model: `mistral-ocr-${order.tier}`,
          document: await documentOf(order),
          documentAnnotationFormat: { type: "json_schema", jsonSchema } as const,
          documentAnnotationPrompt: order.instructions,
          includeBlocks: false,
        };
        const response = await steps.buy(() => unwrapAsync(ocrProcess(client, request)));
        return { response: { ...response, pages: undefined }, model: response.model };
      },
    };
  },
};
