import { parseArgs, type ParseArgsConfig } from "node:util";
import { messageOf, UserError } from "../../lib/errors";

export type Options = NonNullable<ParseArgsConfig["options"]>;

/**
 * Reads a command's arguments. `names` lists the positional ones; a last name that ends in "..."
 * takes one or more, and one in brackets may be left out.
 */
export function readArguments<const T extends Options>(
  args: string[],
  names: string[],
  options: T,
) {
  let parsed;
  try {
    parsed = parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw usageError(messageOf(error));
  }
  const { length } = parsed.positionals;
  if (length < names.filter((name) => !name.startsWith("[")).length)
    throw usageError(`${names[length]!.replace("...", "")} is missing.`);
  if (length > names.length && !names.at(-1)?.endsWith("..."))
    throw usageError(`"${parsed.positionals[names.length]}" is one argument too many.`);
  return {
    values: parsed.values,
    positionals: parsed.positionals as [string, string, ...string[]],
  };
}

export function usageError(message: string): UserError {
  return new UserError("bad_request", message);
}

export function required(value: string | undefined, flag: string): string {
  if (!value) throw usageError(`${flag} is required.`);
  return value;
}

export function numberFlag(
  value: string | undefined,
  flag: string,
  { whole = false, least = 0 } = {},
): number | undefined {
  if (value === undefined) return undefined;
  const number = value.trim() ? Number(value) : NaN;
  if (number >= least && (whole ? Number.isSafeInteger(number) : Number.isFinite(number)))
    return number;
  throw usageError(
    `${flag} must be a ${whole ? "whole " : ""}number of ${least} or more, but is "${value}".`,
  );
}

/** Users' text must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}

export function print(text: string): void {
  console.log(printable(text));
}

export function printError(text: string): void {
  console.error(printable(text));
}

/**
 * Reports long work on standard error: in place on a terminal, else a line every few seconds. Quick
 * work shows nothing.
 */
export function progress(label: string): (done: number, total: number) => void {
  const { isTTY } = process.stderr;
  let next = Date.now() + 1000;
  let shown = false;
  return (done, total) => {
    if (done < total ? Date.now() < next : !shown) return;
    next = Date.now() + (isTTY ? 100 : 3000);
    shown = true;
    process.stderr.write(
      `${isTTY ? "\r" : ""}${label} ${done} of ${total}${isTTY && done < total ? "" : "\n"}`,
    );
  };
}
