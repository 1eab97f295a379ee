// Starts `score` from the bytecode that the build stored. Under another
// release of Node, V8 turns that down and compiles the script as usual.
import type * as Score from "./score";

// Importing one of Node's modules would also load all that its getters lead to.
const { existsSync, readFileSync, writeFileSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const { fileURLToPath } = process.getBuiltinModule("node:url");
const { Script } = process.getBuiltinModule("node:vm");

const filename = fileURLToPath(new URL("score-script.js", import.meta.url));
const bytecode = new URL("score-script.bytecode", import.meta.url);

const script = new Script(readFileSync(filename, "utf8"), {
  filename,
  cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
});
const loader = { url: import.meta.url, import: (name: string) => import(name) };
const built = { exports: {} as typeof Score };
script.runInThisContext()(built, createRequire(import.meta.url), loader);

export const { run, runThread } = built.exports;

export function storeBytecode(): void {
  writeFileSync(bytecode, script.createCachedData());
}
