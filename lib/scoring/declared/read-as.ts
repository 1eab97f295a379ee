// How the rules read a value, for those who explain a verdict or show a file before it is scored.
import type { Json } from "../../json/value";
import { MONTHS } from "../values/calendar";
import type { Moment } from "../values/moment";
import type { Numeric } from "../values/number";
import { reducerOf } from "./equivalents";
import { asNumber, asText } from "./metrics/metric";
import { isNumberMetric, isSemantic } from "./metrics/registry";
import { momentOf } from "./semantic/moments";
import type { DeclaredMetric } from "./traits";

function describeZone(zone: Moment["zone"]): string | undefined {
  if (typeof zone !== "number") return zone;
  const minutes = String(Math.abs(zone) % 60).padStart(2, "0");
  return zone ? `UTC${zone < 0 ? "-" : "+"}${Math.floor(Math.abs(zone) / 60)}:${minutes}` : "UTC";
}

function describeMoment({ day, clock, zone }: Moment): string {
  const [year, month, date] = day?.split("-").map(Number) ?? [];
  const name = month && MONTHS[month - 1]!.replace(/^./, (first) => first.toUpperCase());
  const parts = [day && `${date} ${name} ${year}`, clock?.replace(/:00$/, ""), describeZone(zone)];
  return parts.filter(Boolean).join(" ");
}

/** The number that a cell's metrics take a value for, if they compare numbers. */
export function numberReadIn(value: Json, metrics: readonly DeclaredMetric[]): Numeric | undefined {
  const traits = metrics[0]?.traits;
  const isNumeric = traits && (traits.numberMetrics || metrics.some(isNumberMetric));
  return isNumeric ? asNumber(value, traits) : undefined;
}

/** The date or time that a cell's metrics take a value for, in words. */
export function momentReadIn(value: Json, metrics: readonly DeclaredMetric[]): string | undefined {
  const traits = metrics.find(isSemantic)?.traits;
  const moment = traits && typeof value === "string" ? momentOf(value, traits) : undefined;
  return moment && describeMoment(moment);
}

/** What a value comes down to under its field's equivalents, if it has any. */
export function reducedIn(value: Json, metrics: readonly DeclaredMetric[]): string | undefined {
  const { equivalents, dateOrder } = metrics[0]?.traits ?? {};
  const text = asText(value);
  return equivalents && text !== undefined ? reducerOf(equivalents, dateOrder)(text) : undefined;
}

/**
 * How a cell's metrics read a value, such as "8 February 2023" or "7190.26". Nothing if they take
 * it as it is.
 */
export function readAs(value: Json, metrics: readonly DeclaredMetric[]): string | undefined {
  if (typeof value !== "string") return undefined;
  const reduced = reducedIn(value, metrics) ?? value;
  const read = String(numberReadIn(reduced, metrics) ?? momentReadIn(reduced, metrics) ?? reduced);
  return read === value.trim() || read === value ? undefined : read;
}
