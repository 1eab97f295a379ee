import { isUserError, messageOf } from "../../errors";
import { parseJsonBytes } from "../../formats/parsing/json-text";
import { objectAt } from "../../formats/predictions/loose";
import { neverArrived, send } from "../../sources/network";
import { Transient } from "../../sources/retry";
import type { Access } from "../access";
import { classifyFault, quote, Rejected, type Report } from "../faults";

/** The statuses after which a server, or a gateway before it, may have acted all the same. */
const isInDoubt = (status: number) => status >= 500 && status !== 503 && status !== 529;

/** The sentence in a refusal, which most services wrap in JSON. */
function messageIn(body: string): string {
  const parsed = parseJsonBytes(Buffer.from(body), "The refusal");
  const { error, message, detail } = objectAt(parsed.broken ? undefined : parsed.value);
  const places = [objectAt(error).message, message, detail, error];
  return places.find((each) => typeof each === "string") ?? body;
}

/**
 * Carries one document's requests, one at a time, and sees how each ended. Every SDK words its
 * errors in its own way, and some drop the cause, so faults are read here.
 */
export class Wire {
  /** Of the last call. */
  status?: number;
  /** Whether the service may have acted on the last call, although it failed. */
  isInDoubt = false;
  private fault?: Error;

  constructor(
    private readonly access: Access,
    private readonly deadline: AbortSignal,
  ) {}

  // An SDK that finds no `Response` here makes a request to learn which class is used.
  readonly fetch: typeof fetch = Object.assign(
    (target: string | URL | Request, init?: RequestInit) => this.carry(target, init),
    { Response },
  );

  private async carry(target: string | URL | Request, init?: RequestInit): Promise<Response> {
    const { origin } = new URL(target instanceof Request ? target.url : target);
    if (origin !== new URL(this.access.url).origin)
      throw this.noted(new Rejected(`rejected: no key is sent to ${origin}`));
    this.isInDoubt = true;
    const response = await send(target, { ...init, signal: this.deadline }).catch((error) => {
      this.isInDoubt = !neverArrived(error) && !isUserError(error);
      const said = quote(messageOf(error.cause ?? error), this.access);
      throw this.noted(isUserError(error) ? error : new Transient(`no answer came: ${said}`));
    });
    const { status } = response;
    this.status = status;
    if (response.ok) return response;
    this.isInDoubt = isInDoubt(status);
    const body = await response.text();
    const report: Report = {
      status,
      message: messageIn(body),
      body,
      headers: Object.fromEntries(response.headers),
    };
    throw this.noted(classifyFault(report, this.access));
  }

  /** Keeps a fault for `attempt`, since the SDK will wrap it or drop it on the way there. */
  private noted(fault: Error): Error {
    this.fault = fault;
    return fault;
  }

  /** Makes a call of an SDK. Throws `UserError`, `Rejected` or `Transient`. */
  async attempt<T>(call: () => Promise<T>): Promise<T> {
    this.status = undefined;
    this.fault = undefined;
    this.isInDoubt = false;
    try {
      return await call();
    } catch (error) {
      const said = quote(messageOf(error), this.access);
      if (this.fault) throw this.fault;
      if (error instanceof Rejected) {
        this.isInDoubt = false;
        throw new Rejected(said);
      }
      throw this.status
        ? new Transient(`its answer cannot be read: ${said}`)
        : new Rejected(`rejected: ${said}`);
    }
  }
}
