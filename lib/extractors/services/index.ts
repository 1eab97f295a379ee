import { datalab } from "./datalab";
import { extend } from "./extend";
import { landingAi } from "./landing-ai";
import { llamaExtract } from "./llama-extract";
import { mistralOcr } from "./mistral-ocr";
import { reducto } from "./reducto";
import type { Service } from "./service";

/** By their names in `--extractor`. An SDK is loaded only when its service is opened. */
export const SERVICES = new Map<string, Service>([
  ["llamaextract", llamaExtract],
  ["reducto", reducto],
  ["extend", extend],
  ["landingai", landingAi],
  ["mistral-ocr", mistralOcr],
  ["datalab", datalab],
]);
