import type { JsonObject } from "../../../json/value";
import { anthropic } from "./anthropic";
import { anthropicBatch } from "./anthropic-batch";
import { azureContentUnderstanding } from "./azure-content-understanding";
import { azureDocumentIntelligence } from "./azure-document-intelligence";
import { bedrock } from "./bedrock";
import { bedrockConverse } from "./bedrock-converse";
import { boxAi } from "./box-ai";
import { datalab } from "./datalab";
import { extend } from "./extend";
import { gemini } from "./gemini";
import { geminiBatch } from "./gemini-batch";
import { googleDocumentAi } from "./google-document-ai";
import { landingAi } from "./landing-ai";
import { llamaExtract, llamaExtractRun, llamaReviewedData } from "./llama-extract";
import { mindee } from "./mindee";
import { mistral } from "./mistral";
import { openAiBatch } from "./openai-batch";
import { openAiChat } from "./openai-chat";
import { openAiResponses } from "./openai-responses";
import { reducto, reductoJob } from "./reducto";
import { runLlama } from "./run-llama";
import type { Service } from "./service";
import { snowflake } from "./snowflake";
import { UNMAPPED } from "./unmapped";

/** The first to recognise a response reads it. */
const SERVICES = [
  runLlama,
  openAiBatch,
  anthropicBatch,
  geminiBatch,
  openAiChat,
  openAiResponses,
  anthropic,
  bedrockConverse,
  gemini,
  llamaExtract,
  llamaExtractRun,
  llamaReviewedData,
  extend,
  landingAi,
  datalab,
  mistral,
  azureContentUnderstanding,
  azureDocumentIntelligence,
  bedrock,
  googleDocumentAi,
  mindee,
  boxAi,
  snowflake,
  reductoJob,
  reducto,
  ...UNMAPPED,
];

export function serviceOf(response: JsonObject): Service | undefined {
  return SERVICES.find((service) => service.recognises(response));
}
