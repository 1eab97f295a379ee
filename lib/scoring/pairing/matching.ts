import type { Work } from "../work";
import { Graph } from "./graph";
import { Heap } from "./heap";

const NONE = -1;
const MIN_ALLOWANCE = 64;

/**
 * The heaviest matching of a bipartite graph whose edges arrive over time. A vertex stands for a
 * number of rows that are alike, so an edge may carry several pairs.
 *
 * Invariant: no price is negative; every known edge weighs at most the sum of its two prices; an
 * edge that carries a pair weighs exactly that. After `settle`, a vertex with spare rows also has
 * price zero. By duality the matching is then optimal for the known edges, and stays so for any
 * further edge that its prices cover.
 */
export class Matching {
  readonly price: Float64Array;
  private readonly graph: Graph;
  /**
   * For a vertex of one row, the place among its arcs of its latest pair: the only arc that a search
   * can come back along.
   */
  private readonly pairedPlace: Int32Array;
  private readonly sizes: Int32Array;

  private readonly distance: Float64Array;
  private readonly arrivedBy: Int32Array;
  private readonly rootOf: Int32Array;
  private readonly reachedIn: Int32Array;
  private readonly heap = new Heap();
  private searches = 0;

  constructor(
    /** How many unpaired rows each vertex has. */
    private readonly spare: Int32Array,
    /** The vertices below this are one side. */
    private readonly split: number,
    private readonly work: Work,
  ) {
    this.price = new Float64Array(spare.length);
    this.graph = new Graph(spare.length);
    this.pairedPlace = new Int32Array(spare.length);
    this.sizes = spare.slice();
    this.distance = new Float64Array(spare.length);
    this.arrivedBy = new Int32Array(spare.length);
    this.rootOf = new Int32Array(spare.length);
    this.reachedIn = new Int32Array(spare.length);
  }

  /**
   * Pairs two vertices that have no edges yet, and splits the edge's weight between their prices.
   */
  seed(a: number, b: number, weight: number, priceOfA: number): void {
    const pairs = Math.min(this.spare[a]!, this.spare[b]!);
    this.graph.connect(a, b, weight, pairs);
    this.spare[a]! -= pairs;
    this.spare[b]! -= pairs;
    this.price[a] = priceOfA;
    this.price[b] = weight - priceOfA;
  }

  /**
   * Adds edges that the prices do not cover. The vertex's price rises to cover them, which undoes
   * its pairs.
   */
  add(vertex: number, edges: { to: number; weight: number }[]): void {
    const { price, spare, graph } = this;
    const { starts, target, pairs } = graph;
    for (let arc = starts[vertex]!; arc < starts[vertex + 1]!; arc++) {
      if (!pairs[arc]) continue;
      spare[vertex]! += pairs[arc]!;
      spare[target[arc]!]! += pairs[arc]!;
      graph.carry(arc, 0);
    }
    for (const { to, weight } of edges) {
      graph.connect(vertex, to, weight, 0);
      price[vertex] = Math.max(price[vertex]!, weight - price[to]!);
    }
  }

  /** The edges that the vertex had at the last `settle`, newest first. */
  eachEdge(vertex: number, visit: (to: number, pairs: number, weight: number) => void): void {
    const { starts, target, pairs, weight } = this.graph;
    for (let arc = starts[vertex + 1]! - 1; arc >= starts[vertex]!; arc--)
      visit(target[arc]!, pairs[arc]!, weight[arc]!);
  }

  /**
   * Works off the roots: vertices that have both spare rows and a price. Most need only a short
   * search of their own. The others lie on plateaus of equal weights, which they would each cross
   * in turn, so they search together.
   */
  settle(): void {
    this.graph.layOut();
    const isRoot = (vertex: number) => this.spare[vertex]! > 0 && this.price[vertex]! > 0;
    for (const [start, end] of [
      [0, this.split],
      [this.split, this.spare.length],
    ] as const) {
      let roots: number[] = [];
      for (let vertex = start; vertex < end; vertex++) if (isRoot(vertex)) roots.push(vertex);
      for (let allowance = MIN_ALLOWANCE, failures = Infinity; roots.length;) {
        for (let at = 0; at < roots.length && failures > 0; at++) {
          const root = roots[at]!;
          while (isRoot(root) && this.reprice([root], allowance));
          if (isRoot(root)) failures--;
        }
        roots = roots.filter(isRoot);
        const count = roots.length;
        const steps = this.work.steps;
        if (count) this.reprice(roots, Infinity);
        do roots = roots.filter(isRoot);
        while (this.crossPlateau(roots));
        // Next, a search alone may cost what each root cost together, and the failed ones half of
        // what all did.
        failures = Math.max(1, count - roots.length) / 2;
        allowance = Math.max(MIN_ALLOWANCE, (this.work.steps - steps) / (2 * failures));
      }
    }
  }

  private startSearch(roots: number[]): number {
    const search = ++this.searches;
    for (const root of roots) {
      this.reachedIn[root] = search;
      this.arrivedBy[root] = NONE;
      this.distance[root] = 0;
      this.rootOf[root] = root;
    }
    return search;
  }

  /**
   * Dijkstra from the roots, out along any edge and back along those that carry pairs. Prices fall
   * on the near side and rise on the far one until a path ends: at a far vertex with spare rows, or
   * a near one whose price is zero. Gives up, changing nothing, after `allowance` arcs.
   */
  private reprice(roots: number[], allowance: number): boolean {
    const { price, spare, distance, arrivedBy, reachedIn, heap, split, sizes, pairedPlace } = this;
    const { starts, target, weight, pairs } = this.graph;
    const search = this.startSearch(roots);
    const side = roots[0]! < split;
    const visited: number[] = [];
    let end = roots.reduce((a, b) => (price[b]! < price[a]! ? b : a));
    let shift = price[end]!;
    let arcs = 0;
    heap.size = 0;
    for (const root of roots) heap.push(0, root);

    while (heap.least < shift && arcs <= allowance) {
      const reached = heap.least;
      const from = heap.pop();
      if (reached > distance[from]!) continue;
      visited.push(from);
      const outward = from < split === side;
      const sole = !outward && sizes[from] === 1;
      const first = starts[from]! + (sole ? pairedPlace[from]! : 0);
      for (let arc = sole ? first : starts[from + 1]! - 1; arc >= first; arc--) {
        arcs++;
        if (!outward && !pairs[arc]) continue;
        const to = target[arc]!;
        const length = outward
          ? reached + Math.max(0, price[from]! + price[to]! - weight[arc]!)
          : reached;
        if (length > shift || (reachedIn[to] === search && length >= distance[to]!)) continue;
        reachedIn[to] = search;
        distance[to] = length;
        arrivedBy[to] = arc;
        if (outward ? spare[to]! > 0 : length + price[to]! < shift) {
          shift = outward ? length : length + price[to]!;
          end = to;
        }
        if (length < shift) heap.push(length, to);
      }
    }
    this.work.steps += 2 * arcs;
    if (heap.least < shift) return false;

    for (const vertex of visited)
      price[vertex]! += (vertex < split === side ? -1 : 1) * (shift - distance[vertex]!);
    this.augment(end, side);
    return true;
  }

  /**
   * Grows a tree from every root at once, over the edges that weigh exactly their prices. Returns
   * whether any path ended.
   */
  private crossPlateau(roots: number[]): boolean {
    const { price, spare, arrivedBy, rootOf, reachedIn, split, sizes, pairedPlace } = this;
    const { starts, target, weight, pairs } = this.graph;
    const search = this.startSearch(roots);
    const side = roots[0]! < split;
    const queue = [...roots];
    let arcs = 0;
    let moved = 0;
    for (const from of queue) {
      const root = rootOf[from]!;
      const outward = from < split === side;
      const sole = !outward && sizes[from] === 1;
      const first = starts[from]! + (sole ? pairedPlace[from]! : 0);
      for (let arc = sole ? first : starts[from + 1]! - 1; arc >= first; arc--) {
        if (!spare[root]) break;
        arcs++;
        if (!outward && !pairs[arc]) continue;
        const to = target[arc]!;
        if (reachedIn[to] === search) continue;
        if (outward && price[from]! + price[to]! > weight[arc]!) continue;
        reachedIn[to] = search;
        arrivedBy[to] = arc;
        rootOf[to] = root;
        if (outward ? spare[to]! > 0 : price[to] === 0) moved += this.augment(to, side);
        queue.push(to);
      }
    }
    this.work.steps += arcs;
    return moved > 0;
  }

  /** Moves as many pairs as the path from a root to `end` allows, and returns how many. */
  private augment(end: number, side: boolean): number {
    const { spare, arrivedBy, pairedPlace, graph, split } = this;
    const { starts, target, pairs } = graph;
    const endsNear = end < split === side;
    let amount = endsNear ? Infinity : spare[end]!;
    let root = end;
    for (let arc; (arc = arrivedBy[root]!) !== NONE; root = target[graph.twinOf(arc)]!)
      if (root < split === side) amount = Math.min(amount, pairs[arc]!);
    amount = Math.min(amount, spare[root]!);
    if (!amount) return 0;
    for (let at = end; at !== root;) {
      const arc = arrivedBy[at]!;
      const twin = graph.twinOf(arc);
      const from = target[twin]!;
      const back = at < split === side;
      graph.carry(arc, pairs[arc]! + (back ? -amount : amount));
      if (!back) {
        pairedPlace[from] = arc - starts[from]!;
        pairedPlace[at] = twin - starts[at]!;
      }
      at = from;
    }
    spare[root]! -= amount;
    spare[end]! += endsNear ? amount : -amount;
    return amount;
  }
}
