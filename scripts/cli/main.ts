#!/usr/bin/env node
import { isUserError } from "../../lib/errors";
import { printError } from "./command";

interface Command {
  usage: string;
  summary: string;
  /** Each command is loaded only when it runs, so that `score` starts without the site. */
  load(): Promise<{ run(args: string[]): Promise<void> }>;
}

const COMMANDS: Record<string, Command> = {
  score: {
    usage: "BENCHMARK PREDICTIONS... [--rules unified|declared] [--json]",
    summary: "Score predictions with no database or server",
    load: () => import("./score"),
  },
};

function help(): string {
  const lines = Object.entries(COMMANDS).map(([name, { usage, summary }]) => `  ${name} ${usage}\n      ${summary}`);
  return `Usage: extractbench COMMAND\n\n${lines.join("\n")}`;
}

const [name = "", ...args] = process.argv.slice(2);
const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
const usage = `Usage: extractbench ${name} ${command?.usage}`;

// A closed pipe, as under `| head`, is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

if (["help", "--help", "-h"].includes(name)) {
  console.log(help());
} else if (!command) {
  printError(`${name ? `There is no command "${name}".\n\n` : ""}${help()}`);
  process.exitCode = 2;
} else if (args.includes("--help") || args.includes("-h")) {
  console.log(`${command.summary}.\n${usage}`);
} else {
  try {
    await (await command.load()).run(args);
  } catch (error) {
    const expected =
      isUserError(error) || (error instanceof Error && (error.name === "SchemaError" || "syscall" in error));
    if (!expected) throw error;
    const misused = isUserError(error) && error.code === "bad_request";
    printError(misused ? `${error.message}\n${usage}` : error.message);
    process.exit(misused ? 2 : 1);
  }
}
