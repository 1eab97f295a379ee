import { isTiff, kindOf, TEXT_EXTENSIONS } from "../../formats/disk/file-kinds";
import type { JsonObject } from "../../json/value";
import type { Extraction, ExtractionTask, TaskOutline } from "../extractor";
import { IN_THIS_PROCESS } from "../file-work";
import type { Service, Tier } from "./service";

/** The month in which the services' list prices were last read. */
const PRICES_DATE = "2026-10";
const LIKELY_BYTES_A_PAGE = 3000;
/** Each service lays out text and sheets in its own way. None should get less on a page. */
const LEAST_BYTES_A_PAGE = 1000;

export function likelyPages({ extension, pages, bytes = 0 }: TaskOutline): number {
  const isText = TEXT_EXTENSIONS.includes(extension);
  return pages || (isText && Math.ceil(bytes / LIKELY_BYTES_A_PAGE)) || 1;
}

/** The most pages that a service can make of a file, so far as its outline tells. */
export function mostPagesOf(
  { extension, pages, bytes = 0 }: TaskOutline,
  service: Service,
): number {
  const { leastBytesAPage = LEAST_BYTES_A_PAGE } = service;
  const hasPages = kindOf(extension) !== "other" || /^(tiff?|heic)$/.test(extension);
  return Math.max(pages ?? 1, hasPages ? 1 : Math.ceil(bytes / leastBytesAPage));
}

/** The most pages that a service can make of a file. Null for a PDF that cannot be opened here. */
export async function mostPages(
  task: ExtractionTask,
  service: Service,
  files = IN_THIS_PROCESS,
): Promise<number | null> {
  const { file, extension, pages } = task;
  if (extension === "pdf") return pages ?? null;
  if (isTiff(extension)) return files.countPictures(file).catch(() => null);
  // Word and Excel files are compressed, so their text may be longer than they are.
  const text = await files.fitDocument(task, ["txt"]).catch(() => task);
  return mostPagesOf({ ...task, bytes: Math.max(file.length, text.file.length) }, service);
}

/** What a service's tier costs. A price that was given for a page overrules all but a bill. */
export class Rates {
  private readonly tier: Tier;

  constructor(
    private readonly service: Service,
    tier: string,
    private readonly given?: number,
  ) {
    this.tier = given === undefined ? service.tiers[tier]! : { perPage: given };
  }

  describe(): JsonObject {
    const { title, usdPerCredit } = this.service;
    const usdPerPage = this.tier.perPage;
    if (this.given !== undefined) return { source: "given", usdPerPage };
    const source = `${title}'s list`;
    return { source, date: PRICES_DATE, usdPerPage, ...(usdPerCredit && { usdPerCredit }) };
  }

  likelyUsd(pages: number): number {
    return pages * this.tier.perPage;
  }

  worstUsd(pages: number, propertyCount: number): number {
    return this.tier.worst?.(pages, propertyCount) ?? this.likelyUsd(pages);
  }

  costOf(used: {
    usd?: number | null;
    credits?: number | null;
    pages?: number | null;
  }): Extraction {
    const { usd, credits, pages } = used;
    const { usdPerCredit } = this.service;
    if (typeof usd === "number") return { cost_usd: usd, cost_from: "bill" };
    // Credits are 0 until a service's billing has caught up.
    if (this.given === undefined && usdPerCredit && typeof credits === "number" && credits > 0)
      return { cost_usd: credits * usdPerCredit, cost_from: "credits" };
    return pages ? { cost_usd: this.likelyUsd(pages), cost_from: "pages" } : {};
  }
}
