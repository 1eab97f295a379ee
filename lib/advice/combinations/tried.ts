import { storedFormat } from "../../store/formats";
import type { Outcome, ReviewUnit } from "../ladder";

/** A combination on one document: its score, and its outcome at each of its thresholds. */
export type Tried = { valueF1: number } & Record<ReviewUnit, Outcome[]>;

/** By position, and then by combination. There are none where the ground truth cannot judge them. */
export const triedFormat = storedFormat<{ documents: Tried[][] }>("trial of combinations");

/** Let everything through, or what two systems agree on, and so on up to all of them. */
export const thresholdsFor = (systems: number) =>
  Array.from({ length: systems }, (_, at) => at && (at + 1) / systems);
