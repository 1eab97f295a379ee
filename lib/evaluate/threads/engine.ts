import { setFlagsFromString } from "node:v8";

/**
 * A short run is quicker if V8 optimises in smaller pieces. Call this once the code is loaded: after
 * a flag has changed, V8 turns down all stored bytecode, that of Node's own modules too. Leave
 * incremental marking alone: without it, Node can hang at its exit (nodejs/node issue 54918).
 */
export function tuneEngine(...more: string[]): void {
  const flags = ["--max-inlined-bytecode-size-cumulative=200", "--no-turbo-loop-peeling", ...more];
  setFlagsFromString(flags.join(" "));
}
