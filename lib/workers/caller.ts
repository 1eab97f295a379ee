import { AsyncLocalStorage } from "node:async_hooks";
import { singleton } from "../runtime/singleton";

export interface Caller {
  /** Whose turn the work uses. */
  account?: string;
  /** Aborted once nobody wants the work. */
  signal?: AbortSignal;
}

const callers = singleton("callers", () => new AsyncLocalStorage<Caller>());

/** Every task that `work` starts, however deep inside, is this caller's and stops with it. */
export const onBehalfOf = <T>(caller: Caller, work: () => T): T =>
  callers.run({ ...currentCaller(), ...caller }, work);

export const currentCaller = (): Caller => callers.getStore() ?? {};
