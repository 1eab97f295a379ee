import { byText, type Metric } from "./metric";

export const stringUrl: Metric = () =>
  byText((text) =>
    text
      .trim()
      .toLowerCase()
      .replace(/^([a-z][a-z\d+.-]*:\/\/)?(www\.)?/, "")
      .replace(/\/$/, ""),
  );
