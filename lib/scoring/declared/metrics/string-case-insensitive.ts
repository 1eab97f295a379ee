import { foldCase } from "../../text/fold";
import { byText, type Metric } from "./metric";

export const stringCaseInsensitive: Metric = () => byText(foldCase);
