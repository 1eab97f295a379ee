/** A binary min-heap of vertices by distance. A vertex may be in it more than once. */
export class Heap {
  size = 0;
  private readonly keys: number[] = [];
  private readonly vertices: number[] = [];

  get least(): number {
    return this.size ? this.keys[0]! : Infinity;
  }

  push(key: number, vertex: number): void {
    const { keys, vertices } = this;
    let at = this.size++;
    for (let parent; at > 0 && keys[(parent = (at - 1) >> 1)]! > key; at = parent) {
      keys[at] = keys[parent]!;
      vertices[at] = vertices[parent]!;
    }
    keys[at] = key;
    vertices[at] = vertex;
  }

  pop(): number {
    const { keys, vertices } = this;
    const top = vertices[0]!;
    const last = --this.size;
    const key = keys[last]!;
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && keys[child + 1]! < keys[child]!) child++;
      if (keys[child]! >= key) break;
      keys[at] = keys[child]!;
      vertices[at] = vertices[child]!;
    }
    keys[at] = key;
    vertices[at] = vertices[last]!;
    return top;
  }
}
