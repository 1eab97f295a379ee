/**
 * Bounds the bytes of the files that runs hold at once, first come first served. A file that is
 * larger than the room goes alone.
 */
export class FileRoom {
  private heldBytes = 0;
  private queue: Promise<unknown> = Promise.resolve();
  private onLeave = () => {};

  constructor(private readonly mostBytes: number) {}

  async with<T>(bytes: number, work: () => Promise<T>): Promise<T> {
    this.queue = this.queue.then(async () => {
      while (this.heldBytes && this.heldBytes + bytes > this.mostBytes)
        await new Promise<void>((resolve) => (this.onLeave = resolve));
      this.heldBytes += bytes;
    });
    await this.queue;
    try {
      return await work();
    } finally {
      this.heldBytes -= bytes;
      this.onLeave();
    }
  }
}
