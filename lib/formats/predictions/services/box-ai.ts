import { eitherCase } from "../loose";
import { Citations, eachMirrored } from "./citing";
import type { Service } from "./service";

export const boxAi: Service = {
  name: "Box AI",
  recognises: (response) =>
    "answer" in response &&
    (eitherCase(response, "completionReason") ?? eitherCase(response, "aiAgentInfo")) !== undefined,
  read(response) {
    const citations = new Citations();
    eachMirrored(response.answer, eitherCase(response, "confidenceScore"), (path, leaf) =>
      citations.add(path, [], leaf.score),
    );
    return { output: response.answer, citations: citations.list };
  },
};
