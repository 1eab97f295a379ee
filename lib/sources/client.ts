import { isUserError, messageOf, UserError } from "../errors";
import { numberSetting, setting } from "../runtime/settings";
import { send } from "./network";
import { refusalOf, secondsToWait, type Service } from "./refusals";
import { retrier, Transient } from "./retry";

const RETRIES = 3;
const MAX_REDIRECTS = 10;
const MAX_LISTING_BYTES = 32 * 1024 * 1024;

export interface Reply {
  status: number;
  headers: Headers;
  body: AsyncIterable<Uint8Array>;
}

function causeOf(error: unknown): string {
  const cause =
    error instanceof Error ? (error.cause as NodeJS.ErrnoException | undefined) : undefined;
  return cause?.code ?? messageOf(cause ?? error);
}

/**
 * Requests to one service. Its token goes only to its own origin, wherever a redirect or a link may
 * lead.
 */
export class Client {
  private readonly token: string | undefined;
  private readonly patience = numberSetting("EXTRACTBENCH_DOWNLOAD_TIMEOUT_SECONDS", 60);
  private readonly retry = retrier(undefined, {
    retries: RETRIES,
    maxWaitMs: 1000 * numberSetting("EXTRACTBENCH_DOWNLOAD_WAIT_SECONDS", 300),
  });
  private readonly stopper = new AbortController();

  constructor(readonly service: Service) {
    this.token = setting(service.tokenSetting);
    // The error that fetch would give for such a header quotes it.
    if (this.token && !/^[!-~]+$/.test(this.token))
      throw new UserError(
        "bad_input",
        `${service.tokenSetting} holds characters that no token has.`,
      );
  }

  /** Ends every request and wait that is under way. */
  stop(): void {
    this.stopper.abort();
  }

  /**
   * Retries a job. The message of its last transient fault completes "could not be downloaded:
   * ...".
   */
  async persist<T>(what: string, job: () => Promise<T>): Promise<T> {
    try {
      return await this.retry(job, this.stopper.signal);
    } catch (error) {
      if (!(error instanceof Transient)) throw error;
      const message = `${what} could not be downloaded: ${error.message}.`;
      if (error.waitMs === undefined) throw new UserError("unavailable", message);
      throw new UserError("too_many", message, error.waitMs / 1000);
    }
  }

  /** One attempt at a GET, with redirects followed. Anything but success is thrown. */
  async get<T>(
    address: string,
    headers: Record<string, string>,
    use: (reply: Reply) => Promise<T>,
  ): Promise<T> {
    const controller = new AbortController();
    const abort = () => controller.abort();
    // The clock restarts with every chunk, so a large file may take as long as it needs.
    const timer = setTimeout(abort, 1000 * this.patience);
    const { signal } = this.stopper;
    const lost = (what: string, error: unknown) =>
      new Transient(
        controller.signal.aborted
          ? `nothing arrived for ${this.patience} seconds`
          : `${what} (${causeOf(error)})`,
      );
    async function* chunksOf(response: Response) {
      try {
        for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
          timer.refresh();
          yield chunk;
        }
      } catch (error) {
        throw lost("the download was cut off", error);
      }
    }

    signal.addEventListener("abort", abort);
    try {
      signal.throwIfAborted();
      const response = await this.follow(address, headers, controller.signal).catch(
        (error: unknown) => {
          throw isUserError(error) ? error : lost(`${this.service.name} cannot be reached`, error);
        },
      );
      if (!response.ok) throw this.faultOf(response);
      return await use({
        status: response.status,
        headers: response.headers,
        body: chunksOf(response),
      });
    } finally {
      signal.removeEventListener("abort", abort);
      clearTimeout(timer);
      abort();
    }
  }

  /**
   * A short answer, read whole before it is returned, so that one which is cut off can be asked for
   * again.
   */
  read(address: string, accept: string): Promise<Response> {
    return this.persist(this.service.source, () =>
      this.get(address, { accept }, async ({ headers, body }) => {
        const chunks: Uint8Array[] = [];
        let size = 0;
        for await (const chunk of body) {
          if ((size += chunk.length) > MAX_LISTING_BYTES)
            throw this.unexpected("an answer is far too long");
          chunks.push(chunk);
        }
        return new Response(Buffer.concat(chunks), { headers });
      }),
    );
  }

  unexpected(detail: string): UserError {
    const { base, name, addressSetting } = this.service;
    return new UserError(
      "unavailable",
      `${base} did not answer as ${name} does: ${detail}. Check ${addressSetting}.`,
    );
  }

  private async follow(
    address: string,
    headers: Record<string, string>,
    signal: AbortSignal,
  ): Promise<Response> {
    const home = new URL(this.service.base);
    let target = address;
    let from = home;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const url = URL.canParse(target, from.href) ? new URL(target, from) : undefined;
      if (!url || (url.protocol !== "https:" && url.protocol !== home.protocol))
        throw this.unexpected("it points to an address that is not https");
      const authorization = this.token &&
        url.origin === home.origin && { authorization: `Bearer ${this.token}` };
      const response = await send(url, {
        headers: { "user-agent": "extractbench", ...headers, ...authorization },
        signal,
      });
      const location = response.headers.get("location");
      if (!location || ![301, 302, 303, 307, 308].includes(response.status)) return response;
      await response.body?.cancel();
      target = location;
      from = url;
    }
    throw this.unexpected("it redirects without end");
  }

  private faultOf(response: Response): Error {
    const { name, tokenSetting } = this.service;
    const seconds = secondsToWait(response);
    if (seconds !== undefined) {
      const advice = this.token ? "" : `, or set ${tokenSetting} for a higher limit`;
      return new Transient(
        `${name}'s rate limit is reached. Try again in ${seconds} seconds${advice}`,
        1000 * seconds,
      );
    }
    if (response.status >= 500 || response.status === 408)
      return new Transient(`${name} answered ${response.status}`);
    return refusalOf(response, this.service, this.token !== undefined);
  }
}
