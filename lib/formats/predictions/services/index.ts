import type { JsonObject } from "../../../json/value";
import { anthropic } from "./anthropic";
import { anthropicBatch } from "./anthropic-batch";
import { azureContentUnderstanding } from "./azure-content-understanding";
import { azureDocumentIntelligence } from "./azure-document-intelligence";
import { bedrock } from "./bedrock";
import { datalab } from "./datalab";
import { extend } from "./extend";
import { gemini } from "./gemini";
import { geminiBatch } from "./gemini-batch";
import { landingAi } from "./landing-ai";
import { llamaExtract } from "./llama-extract";
import { mistral } from "./mistral";
import { openAiBatch } from "./openai-batch";
import { openAiChat } from "./openai-chat";
import { openAiResponses } from "./openai-responses";
import { reducto } from "./reducto";
import { runLlama } from "./run-llama";
import type { Service } from "./service";

/** The first to recognise a response reads it. */
const SERVICES = [
  runLlama,
  openAiBatch,
  anthropicBatch,
  geminiBatch,
  openAiChat,
  openAiResponses,
  anthropic,
  gemini,
  llamaExtract,
  extend,
  landingAi,
  datalab,
  mistral,
  azureContentUnderstanding,
  azureDocumentIntelligence,
  bedrock,
  reducto,
];

export function serviceOf(response: JsonObject): Service | undefined {
  return SERVICES.find((service) => service.recognises(response));
}
