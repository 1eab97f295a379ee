import type { Work } from "../work";
import { Heap } from "./heap";

/**
 * The heaviest matching of a bipartite graph whose edges arrive over time.
 *
 * Invariant, between calls: no price is negative; every known edge weighs at most the sum of its two
 * prices; a matched edge weighs exactly that; a free vertex has price zero. By duality the matching is
 * then optimal for the known edges, and stays so for any further edge that its prices also cover.
 */
export class Matching {
  readonly mate: Int32Array;
  readonly price: Float64Array;
  /** The highest price of each vertex since the caller last reset it. */
  readonly peak: Float64Array;
  /** For each vertex: neighbour, weight, neighbour, weight, … */
  private readonly edges: (number[] | undefined)[];
  private readonly distance: Float64Array;
  private readonly parent: Int32Array;
  private readonly reachedIn: Int32Array;
  private readonly heap = new Heap();
  private searches = 0;

  constructor(
    vertices: number,
    private readonly work: Work,
  ) {
    this.mate = new Int32Array(vertices).fill(-1);
    this.price = new Float64Array(vertices);
    this.peak = new Float64Array(vertices);
    this.edges = new Array<number[] | undefined>(vertices).fill(undefined);
    this.distance = new Float64Array(vertices);
    this.parent = new Int32Array(vertices);
    this.reachedIn = new Int32Array(vertices);
  }

  /** Matches two vertices that have no edges yet, and splits the edge's weight between their prices. */
  seed(a: number, b: number, weight: number, priceOfA: number): void {
    this.connect(a, b, weight);
    this.mate[a] = b;
    this.mate[b] = a;
    this.price[a] = priceOfA;
    this.price[b] = weight - priceOfA;
  }

  weightOfMatch(vertex: number): number {
    const mate = this.mate[vertex]!;
    return mate < 0 ? 0 : this.price[vertex]! + this.price[mate]!;
  }

  /** Adds edges of one vertex that the prices do not cover, and restores the invariant. */
  add(vertex: number, edges: { to: number; weight: number }[]): void {
    const { mate, price } = this;
    for (const { to, weight } of edges) {
      this.connect(vertex, to, weight);
      price[vertex] = Math.max(price[vertex]!, weight - price[to]!);
    }
    const former = mate[vertex]!;
    if (former >= 0) mate[vertex] = mate[former] = -1;
    this.settle(vertex);
    if (former >= 0 && mate[former]! < 0) this.settle(former);
  }

  private connect(a: number, b: number, weight: number): void {
    if (this.edges[a]) this.edges[a].push(b, weight);
    else this.edges[a] = [b, weight];
    if (this.edges[b]) this.edges[b].push(a, weight);
    else this.edges[b] = [a, weight];
  }

  /**
   * Dijkstra from a free vertex that still has a price. Prices fall on its side and rise on the other until
   * the search reaches a free vertex, or a price on its side reaches zero and that vertex is let go.
   */
  private settle(root: number): void {
    const { mate, price, peak, distance, parent, reachedIn, heap } = this;
    const search = ++this.searches;
    const visited: number[] = [];
    let shift = price[root]!;
    let end = -1;
    heap.size = 0;

    for (let from = root, reached = 0; shift > reached;) {
      const edges = this.edges[from]!;
      this.work.steps += edges.length;
      for (let at = 0; at < edges.length; at += 2) {
        const to = edges[at]!;
        if (reachedIn[to] === -search) continue;
        const length = reached + (price[from]! + price[to]! - edges[at + 1]!);
        if (length > shift || (reachedIn[to] === search && length >= distance[to]!)) continue;
        reachedIn[to] = search;
        distance[to] = length;
        parent[to] = from;
        const finish = mate[to]! < 0 ? length : length + price[mate[to]!]!;
        if (finish < shift || mate[to]! < 0) {
          shift = finish;
          end = to;
        }
        if (length < shift) heap.push(length, to);
      }
      while (heap.least < shift && reachedIn[heap.top] === -search) heap.pop();
      reached = heap.least;
      if (reached >= shift) break;
      const next = heap.pop();
      reachedIn[next] = -search;
      visited.push(next);
      from = mate[next]!;
    }

    price[root]! -= shift;
    for (const vertex of visited) {
      const change = shift - distance[vertex]!;
      price[mate[vertex]!]! -= change;
      peak[vertex] = Math.max(peak[vertex]!, (price[vertex]! += change));
    }
    if (end >= 0 && mate[end]! >= 0) mate[mate[end]!] = -1;
    while (end >= 0) {
      const from = parent[end]!;
      const freed = mate[from]!;
      mate[from] = end;
      mate[end] = from;
      end = freed;
    }
  }
}
