import { byKeys } from "../../column";
import type { Metric } from "./metric";

export const booleanExact: Metric = () =>
  byKeys((value) => (typeof value === "boolean" ? [Number(value)] : undefined));
