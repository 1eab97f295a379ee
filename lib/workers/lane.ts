import { withScratch } from "../formats/disk/files";
import { Child, type CallOptions } from "./child";
import { Turns } from "./turns";

/** Once a task has run for this long, a process is started for whoever comes next. */
const LONG_TASK_MS = 500;
const IDLE_MS = 60_000;

export type RunOptions = Omit<CallOptions, "onStart"> & { account: string };

/** The processes for one kind of work. They start when needed, and all but one end when idle. */
export class LaneProcesses {
  private readonly turns: Turns;
  private readonly busy = new Set<Child>();
  /** The most recently used is last. */
  private idle: { child: Child; since: number }[] = [];
  private readonly trimming = setInterval(() => this.trim(), IDLE_MS).unref();
  private isClosed = false;

  constructor(
    private readonly size: number,
    private readonly spare: number,
  ) {
    this.turns = new Turns(size, spare);
  }

  async run(name: string, input: unknown, { account, ...options }: RunOptions): Promise<unknown> {
    const release = await this.turns.take(account, options.signal);
    // The task's temporary files are removed from here, because a process that is killed cannot
    // remove its own.
    return withScratch(async (scratch) => {
      const child = this.borrow();
      let timer: NodeJS.Timeout | undefined;
      const onStart = () => (timer = setTimeout(() => this.standBy(), LONG_TASK_MS));
      try {
        return await child.run({ name, input, scratch }, { ...options, onStart });
      } finally {
        clearTimeout(timer);
        this.busy.delete(child);
        if (child.isAlive) this.idle.push({ child, since: Date.now() });
      }
    }).finally(release);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    clearInterval(this.trimming);
    const children = [...this.busy, ...this.idle.map(({ child }) => child)];
    await Promise.all(children.map((child) => child.kill()));
  }

  private borrow(): Child {
    if (this.isClosed) throw new Error("The task processes have been closed.");
    this.idle = this.idle.filter(({ child }) => child.isAlive);
    const child = this.idle.pop()?.child ?? new Child();
    this.busy.add(child);
    return child;
  }

  private standBy(): void {
    const hasRoom = this.busy.size < this.size + this.spare;
    if (hasRoom && !this.idle.length && !this.isClosed)
      this.idle.push({ child: new Child(), since: Date.now() });
  }

  private trim(): void {
    while (this.idle.length > 1 && Date.now() - this.idle[0]!.since > IDLE_MS)
      void this.idle.shift()!.child.kill();
  }
}
