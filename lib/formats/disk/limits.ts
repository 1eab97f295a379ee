import { UserError } from "../../errors";
import type { Json, JsonObject } from "../../json/value";
import { numberSetting } from "../../runtime/settings";

const MB = 1024 * 1024;

const LIMITS = {
  upload: { setting: "EXTRACTBENCH_MAX_UPLOAD_MB", fallback: 512, scale: MB, unit: "MB an upload" },
  unpacked: {
    setting: "EXTRACTBENCH_MAX_UNPACKED_MB",
    fallback: 2048,
    scale: MB,
    unit: "MB unpacked",
  },
  document: {
    setting: "EXTRACTBENCH_MAX_DOCUMENT_MB",
    fallback: 256,
    scale: MB,
    unit: "MB a document",
  },
  workbook: {
    setting: "EXTRACTBENCH_MAX_WORKBOOK_MB",
    fallback: 100,
    scale: MB,
    unit: "MB a workbook, unpacked",
  },
  files: { setting: "EXTRACTBENCH_MAX_FILES", fallback: 20_000, scale: 1, unit: "files" },
  rows: { setting: "EXTRACTBENCH_MAX_ROWS", fallback: 500_000, scale: 1, unit: "rows a list" },
  depth: { setting: "EXTRACTBENCH_MAX_DEPTH", fallback: 64, scale: 1, unit: "levels of nesting" },
};

export type LimitName = keyof typeof LIMITS;

export function limit(name: LimitName): number {
  const { setting, fallback, scale } = LIMITS[name];
  return numberSetting(setting, fallback) * scale;
}

export function describeLimit(name: LimitName): string {
  return `${(limit(name) / LIMITS[name].scale).toLocaleString("en-US")} ${LIMITS[name].unit}`;
}

/** For a page, which refuses an upload that is too large before sending it. */
export const largestUpload = () => ({ bytes: limit("upload"), text: describeLimit("upload") });

export function pastLimit(name: LimitName, what: string): UserError {
  return new UserError(
    "too_large",
    `${what} is past the limit of ${describeLimit(name)} (${LIMITS[name].setting}).`,
  );
}

export function checkLimit(name: LimitName, amount: number, what: string): void {
  if (amount > limit(name)) throw pastLimit(name, what);
}

/**
 * Refuses lists and nesting past their limits. Everything that walks a value by recursion relies on
 * this.
 */
export function checkShape(value: Json, what: string): void {
  const rows = limit("rows");
  const depth = limit("depth");
  const visit = (each: Json[] | JsonObject, level: number) => {
    if (level > depth) throw pastLimit("depth", what);
    if (Array.isArray(each)) {
      if (each.length > rows) throw pastLimit("rows", what);
      for (let at = 0; at < each.length; at++) {
        const item = each[at];
        if (typeof item === "object" && item !== null) visit(item, level + 1);
      }
    } else {
      for (const key in each) {
        const item = each[key];
        if (typeof item === "object" && item !== null) visit(item, level + 1);
      }
    }
  };
  if (typeof value === "object" && value !== null) visit(value, 1);
}
