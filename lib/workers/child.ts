import { fork, type ChildProcess } from "node:child_process";
import { packagePath } from "../runtime/package-root";
import { Exhausted, scorerMegabytes, tellsOfMemoryLimit } from "./limits";

export type Progress = (done: number, total: number) => void;

export interface Call {
  name: string;
  input: unknown;
  /** The folder for the task's temporary files. */
  scratch: string;
}

/** A message keeps only the text of an Error, so its other fields travel as plain data. */
export type Reply =
  | { type: "started" }
  | { type: "progress"; done: number; total: number }
  | { type: "result"; result: unknown }
  | { type: "error"; fields: object };

export interface CallOptions {
  seconds: number;
  signal?: AbortSignal;
  onStart(): void;
  onProgress?: Progress;
}

const KEPT_STDERR = 1 << 16;

/**
 * A process that runs one task at a time. Not a thread, because a thread that runs out of memory
 * inside JSON.parse takes the whole server with it.
 */
export class Child {
  isAlive = true;
  /** Says why, once the process has gone. */
  private readonly ended: Promise<unknown>;
  private readonly process: ChildProcess;
  private killedFor: unknown;
  private listener?: { reply(reply: Reply): void; end(reason: unknown): void };

  constructor(script = packagePath("dist", "tasks.js")) {
    this.process = fork(script, [String(process.pid), String(scorerMegabytes())], {
      serialization: "advanced",
      execArgv: [`--max-old-space-size=${scorerMegabytes()}`],
      stdio: ["ignore", "inherit", "pipe", "ipc"],
    });
    let stderr = "";
    this.process.stderr?.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-KEPT_STDERR);
      process.stderr.write(text);
    });
    this.process.on("message", (reply: Reply) => this.listener?.reply(reply));
    this.process.on("exit", () => (this.isAlive = false));
    this.ended = new Promise((resolve) => {
      const end = (reason: unknown) => {
        this.isAlive = false;
        this.listener?.end(reason);
        resolve(reason);
      };
      this.process.on("error", end);
      this.process.on("close", (code, signal) => {
        const fault = tellsOfMemoryLimit(stderr)
          ? new Exhausted("The task ran out of memory.")
          : new Error(`The task's process ended with ${signal ?? `status ${code}`}.`);
        end(this.killedFor ?? fault);
      });
    });
  }

  /** The clock starts when the task does, so a process that is slow to start costs it nothing. */
  async run(call: Call, { seconds, signal, onStart, onProgress }: CallOptions): Promise<unknown> {
    signal?.throwIfAborted();
    if (!this.isAlive) throw await this.ended;
    const abort = () => void this.kill(signal!.reason);
    const expire = () => void this.kill(new Exhausted("The task ran out of time."));
    let timer: NodeJS.Timeout | undefined;
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => {
        const reply = (message: Reply) => {
          if (message.type === "result") return resolve(message.result);
          if (message.type === "error") return reject(Object.assign(new Error(), message.fields));
          if (message.type === "progress") return onProgress?.(message.done, message.total);
          timer = setTimeout(expire, seconds * 1000);
          onStart();
        };
        this.listener = { reply, end: reject };
        // A send fails only if the process has gone, and its end says why.
        this.process.send(call, () => {});
      });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
      this.listener = undefined;
    }
  }

  async kill(reason: unknown = new Error("The task's process was closed.")): Promise<void> {
    this.isAlive = false;
    this.killedFor ??= reason;
    this.process.kill("SIGKILL");
    await this.ended;
  }
}
