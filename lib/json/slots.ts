/** Numbers the keys that a schema declares for an object, for reading many such objects quickly. */
export class Slots {
  readonly slots: Map<string, number>;
  /** The keys of the object that was read last, in its order, and their slots. */
  private readonly lastKeys: string[] = [];
  private readonly lastSlots: number[] = [];

  constructor(readonly keys: string[]) {
    this.slots = new Map(keys.map((key, slot) => [key, slot]));
  }

  /** The slot of an object's key number `at`, or -1. A list's rows mostly have the same keys. */
  slotOf(key: string, at: number): number {
    if (at < this.lastKeys.length && this.lastKeys[at] === key) return this.lastSlots[at]!;
    this.lastKeys[at] = key;
    return (this.lastSlots[at] = this.slots.get(key) ?? -1);
  }
}
