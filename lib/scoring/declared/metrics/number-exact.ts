import { byKeys } from "../../column";
import { asNumber, type Metric } from "./metric";

export const numberExact: Metric = (_params, traits) =>
  byKeys((value) => {
    const number = asNumber(value, traits);
    return number === undefined ? undefined : [number];
  });
