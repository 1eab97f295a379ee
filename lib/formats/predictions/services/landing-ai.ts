import { objectAt } from "../loose";
import type { Service } from "./service";

/** Its references point into the response of an earlier parse, so they give no citations. */
export const landingAi: Service = {
  name: "LandingAI",
  recognises: (response) => "extraction" in response && "extraction_metadata" in response,
  read: (response) => ({
    output: response.extraction,
    latency_ms: objectAt(response.metadata).duration_ms,
  }),
};
