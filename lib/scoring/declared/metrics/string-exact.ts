import { byText, type Metric } from "./metric";
import { stringUrl } from "./string-url";

export const stringExact: Metric = (params, traits) =>
  traits.format === "uri" ? stringUrl(params, traits) : byText((text) => text);
