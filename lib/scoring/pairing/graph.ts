/**
 * The edges of a matching. An edge is two arcs, one from each end. A vertex's arcs lie side by side,
 * oldest first, because a search reads them together.
 */
export class Graph {
  /** Vertex v's arcs run from `starts[v]` up to `starts[v + 1]`. */
  starts: Int32Array;
  target = new Int32Array(0);
  weight = new Float64Array(0);
  /** How many pairs an arc's edge carries. */
  pairs = new Int32Array(0);
  /** Where an arc's twin stands among the target's arcs, which later edges do not change. */
  private twinPlace = new Int32Array(0);
  /** Four numbers for each edge that is not laid out yet: its ends, its weight and its pairs. */
  private waiting: number[] = [];

  constructor(vertices: number) {
    this.starts = new Int32Array(vertices + 1);
  }

  /** The edge has no arcs until `layOut`. */
  connect(a: number, b: number, weight: number, pairs: number): void {
    this.waiting.push(a, b, weight, pairs);
  }

  twinOf(arc: number): number {
    return this.starts[this.target[arc]!]! + this.twinPlace[arc]!;
  }

  carry(arc: number, pairs: number): void {
    this.pairs[arc] = this.pairs[this.twinOf(arc)] = pairs;
  }

  layOut(): void {
    const { waiting } = this;
    if (!waiting.length) return;
    const ends = this.makeRoom();
    const { starts, target, weight, pairs, twinPlace } = this;
    for (let at = 0; at < waiting.length; at += 4) {
      const a = waiting[at]!;
      const b = waiting[at + 1]!;
      const arc = ends[a]!++;
      const twin = ends[b]!++;
      target[arc] = b;
      target[twin] = a;
      twinPlace[arc] = twin - starts[b]!;
      twinPlace[twin] = arc - starts[a]!;
      weight[arc] = weight[twin] = waiting[at + 2]!;
      pairs[arc] = pairs[twin] = waiting[at + 3]!;
    }
    this.waiting = [];
  }

  /** Moves the arcs apart for the waiting ones. Returns where each vertex's arcs now end. */
  private makeRoom(): Int32Array {
    const { waiting, starts, target, weight, pairs, twinPlace } = this;
    const added = new Int32Array(starts.length - 1);
    for (let at = 0; at < waiting.length; at += 4) {
      added[waiting[at]!]!++;
      added[waiting[at + 1]!]!++;
    }
    const arcs = target.length + waiting.length / 2;
    this.starts = new Int32Array(starts.length);
    this.target = new Int32Array(arcs);
    this.weight = new Float64Array(arcs);
    this.pairs = new Int32Array(arcs);
    this.twinPlace = new Int32Array(arcs);
    const ends = new Int32Array(added.length);
    for (let vertex = 0, to = 0; vertex < added.length; vertex++) {
      for (let arc = starts[vertex]!; arc < starts[vertex + 1]!; arc++, to++) {
        this.target[to] = target[arc]!;
        this.weight[to] = weight[arc]!;
        this.pairs[to] = pairs[arc]!;
        this.twinPlace[to] = twinPlace[arc]!;
      }
      ends[vertex] = to;
      to += added[vertex]!;
      this.starts[vertex + 1] = to;
    }
    return ends;
  }
}
