import type { Json, JsonObject } from "../../json/value";
import type { AccessSettings } from "../access";
import type { JobIds } from "../extractor";
import type { Dialect } from "../schema/dialect";

/** One document, as a service is given it. */
export interface Order {
  /** Its name says nothing of the document. */
  file: File;
  extension: string;
  /** In the service's dialect. */
  schema: JsonObject;
  instructions?: string;
  tier: string;
  citations: boolean;
  confidence: boolean;
}

/**
 * The steps of one document's job. Named steps are stored as they end, and after a restart they
 * return what they did before. All of them try again after a passing fault.
 */
export interface Steps {
  /** A call that is free, such as an upload. It returns an id. */
  once(name: string, call: () => Promise<string>): Promise<string>;
  /**
   * A call that starts paid work, and returns its id. If its answer is lost, it is not made again
   * unless `find` shows that the service has no such job. `find` gives null if it cannot tell.
   */
  start(
    name: string,
    call: () => Promise<string>,
    find?: () => Promise<string | null | undefined>,
  ): Promise<string>;
  /** Asks until the job has ended. */
  poll<T>(call: () => Promise<T>, hasEnded: (job: T) => boolean): Promise<T>;
  /** A call that is paid for and answered at once, so that there is no job to come back to. */
  buy<T>(call: () => Promise<T>): Promise<T>;
  /** Fetches the JSON at a link in an answer, without the key. */
  download(link: string): Promise<Json>;
}

export interface Outcome {
  /** As a user would save it, for the readers of predictions. */
  response: unknown;
  /** Why the job failed, where the readers cannot tell from the response. */
  error?: string;
  credits?: number | null;
  /** Where the readers do not find them. */
  pages?: number | null;
  model?: string | null;
}

export interface Calls {
  extract(order: Order, steps: Steps): Promise<Outcome>;
  cancel?(ids: JobIds): Promise<unknown>;
  /** By the name of a step, in the order in which they are called. */
  deletions?: Record<string, (id: string) => Promise<unknown>>;
}

export interface Connection {
  key: string;
  url: string;
  /** The SDK must send every request through it, and must try none again by itself. */
  fetch: typeof fetch;
}

/** List prices, in dollars. */
export interface Tier {
  perPage: number;
  /** Where the service may charge more than `perPage`. */
  worst?(pages: number, propertyCount: number): number;
}

export interface Service extends AccessSettings {
  title: string;
  maker: string;
  /** The first is the default. */
  tiers: Record<string, Tier>;
  usdPerCredit?: number;
  /** Extensions. Other files are converted to one of them if they can be. */
  takes: string[];
  maxMegabytes?: number;
  maxPages?: number;
  /** How much text it bills as a page at the least, if that is known. */
  leastBytesAPage?: number;
  /** None if it takes any JSON Schema of an object. */
  dialect?: Dialect;
  /** It has no place for instructions, so they head the schema's description. */
  instructsInSchema?: true;
  /** What it can be asked for beside the values. */
  gives: ("citations" | "confidence")[];
  /** Loads its SDK. It sends nothing. */
  open(connection: Connection): Promise<Calls>;
}

/** Longer than any wait of ours, since each SDK has a clock of its own. */
export const SDK_TIMEOUT_MS = 2 ** 31 - 1;
