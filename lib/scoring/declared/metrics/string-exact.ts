import { byText, type Metric } from "./metric";
import { stringUrl } from "./string-url";

export const stringExact: Metric = (params, format) =>
  format === "uri" ? stringUrl(params) : byText((text) => text);
