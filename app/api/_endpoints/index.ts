import { BOARD_ENDPOINTS } from "./boards";
import { CHOICE_ENDPOINTS } from "./choice";
import { CITATION_ENDPOINTS } from "./citations";
import { COMPARE_ENDPOINTS } from "./compare";
import { DOCUMENT_ENDPOINTS } from "./documents";
import { endpoint, type Endpoint } from "./endpoint";
import { MISTAKE_ENDPOINTS } from "./mistakes";
import { openApiOf } from "./openapi";
import { OPERATION_ENDPOINTS } from "./operations";
import { OVERVIEW_ENDPOINT } from "./overview";
import { OWN_BENCHMARK_ENDPOINTS } from "./own-benchmarks";
import { REPEAT_ENDPOINTS } from "./repeats";
import { RUN_ENDPOINTS } from "./runs";
import { SUBMISSION_ENDPOINTS } from "./submissions";
import { SYSTEM_ENDPOINTS } from "./systems";

export const ENDPOINTS: Endpoint[] = [
  ...BOARD_ENDPOINTS,
  ...CHOICE_ENDPOINTS,
  ...CITATION_ENDPOINTS,
  ...COMPARE_ENDPOINTS,
  OVERVIEW_ENDPOINT,
  ...SYSTEM_ENDPOINTS,
  ...DOCUMENT_ENDPOINTS,
  ...SUBMISSION_ENDPOINTS,
  ...RUN_ENDPOINTS,
  ...MISTAKE_ENDPOINTS,
  ...REPEAT_ENDPOINTS,
  ...OWN_BENCHMARK_ENDPOINTS,
  ...OPERATION_ENDPOINTS,
  endpoint({
    method: "GET",
    path: "/openapi.json",
    summary: "This document",
    handle: async () => Response.json(openApiOf(ENDPOINTS)),
  }),
];
