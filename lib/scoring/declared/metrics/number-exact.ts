import { byKeys } from "../../column";
import { asNumber, type Metric } from "./metric";

export const numberExact: Metric = () =>
  byKeys((value) => {
    const number = asNumber(value);
    return number === undefined ? undefined : [number];
  });
