/**
 * Threads that score one upload each go through all its lines. The first to parse a line tells the
 * others whose record it is, so that they need not parse it too.
 */
export class SharedLines {
  private readonly positions: Map<string, number>;
  private line = -1;

  constructor(
    /** For each line in turn, one more than its document's position, once that is known. */
    private readonly told: Int32Array,
    private readonly ids: string[],
  ) {
    this.positions = new Map(ids.map((id, position) => [id, position]));
  }

  /** Moves on to the next line. Returns its document, if another thread has told it. */
  next(): string | undefined {
    if (++this.line >= this.told.length) return undefined;
    return this.ids[Atomics.load(this.told, this.line) - 1];
  }

  tell(id: string): void {
    if (this.line < this.told.length)
      Atomics.store(this.told, this.line, this.positions.get(id)! + 1);
  }
}
