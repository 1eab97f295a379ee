import { Slots } from "../../../json/slots";
import { isObject, type Json } from "../../../json/value";
import { branchesOfType, propertiesOf, rootBranches, type Branch } from "../../../scoring";
import { presentKeys } from "../../fields/former-names";

const SCALARS = ["string", "number", "integer", "boolean"];
const ROWS_LOOKED_AT = 20;
/** A document's ground truth and its answer are read beside the same schema. */
const roots = new WeakMap<object, Shape>();

/** What a schema asks for at one place. Each place is worked out once, when it is first visited. */
export class Shape {
  readonly keys: string[];
  /** The present key of each former one. A former key counts as declared too. */
  readonly renamed: Map<string, string> | undefined;
  /** The schema names types here, and "object" is not among them. */
  readonly forbidsObject: boolean;
  readonly forbidsList: boolean;
  readonly forbidsScalar: boolean;
  readonly allowsNumber: boolean;
  private readonly types: Set<string>;
  private readonly properties: Map<string, Branch[]>;
  private readonly slots: Slots;
  private readonly children: (Shape | undefined)[];
  private itemShape?: Shape;
  private otherShape?: Shape | null;

  static of(schema: Json): Shape {
    const shape = (isObject(schema) && roots.get(schema)) || new Shape(rootBranches(schema));
    if (isObject(schema)) roots.set(schema, shape);
    return shape;
  }

  private constructor(readonly branches: Branch[]) {
    const types = branches.map((branch) => branch.types);
    this.types = new Set(types.length === 1 ? types[0] : types.flat());
    this.properties = propertiesOf(branches);
    this.keys = [...this.properties.keys()];
    this.renamed = presentKeys(this.properties);
    for (const [former, key] of this.renamed ?? [])
      this.properties.set(former, this.properties.get(key)!);
    this.slots = new Slots([...this.properties.keys()]);
    this.children = this.slots.keys.map(() => undefined);
    const isTyped = types.length > 0 && types.every((each) => each.length);
    this.forbidsObject = isTyped && !this.allows("object");
    this.forbidsList = isTyped && !this.allows("array");
    this.forbidsScalar =
      (this.allows("object") || this.allows("array")) &&
      branches.every((branch) => branch.keyword("type").length) &&
      !SCALARS.some((type) => this.allows(type));
    this.allowsNumber = this.allows("number") || this.allows("integer");
  }

  allows(type: string): boolean {
    return this.types.has(type);
  }

  declares(key: string): boolean {
    return this.properties.has(key);
  }

  /** How many of an object's keys are declared here. */
  countKnown(value: Json | undefined): number {
    let known = 0;
    if (isObject(value)) for (const key in value) if (this.properties.has(key)) known++;
    return known;
  }

  /**
   * How well a value fits here: by its declared keys, or a list by those of its rows. A list that has
   * no keys to go by fits less than any that has.
   */
  fit(value: Json | undefined): number {
    if (!Array.isArray(value)) return this.countKnown(value);
    if (!this.allows("array")) return value.length === 1 ? this.countKnown(value[0]) : 0;
    if (!value.length) return 0.25;
    const rows = this.items();
    if (!rows.keys.length) return 0.5;
    return Math.max(...value.slice(0, ROWS_LOOKED_AT).map((row) => rows.countKnown(row)));
  }

  /** The keys at which the schema has a list. */
  listKeys(): string[] {
    return this.keys.filter((key) => this.child(key)!.allows("array"));
  }

  /** The shape of the rows of the only list among the keys. */
  rows(): Shape | undefined {
    const [key, other] = this.listKeys();
    return key === undefined || other !== undefined ? undefined : this.child(key)!.items();
  }

  /** Whether a value is a list of those rows, and not of whole answers. */
  fitsRows(value: Json | undefined): boolean {
    const [row] = Array.isArray(value) ? value : [];
    return (this.rows()?.countKnown(row) ?? 0) > this.countKnown(row);
  }

  /**
   * The shape under a key: its own, or a dictionary's for all keys. It is found sooner if `at` is
   * the key's place in its object.
   */
  child(key: string, at = 0): Shape | undefined {
    const slot = this.slots.slotOf(key, at);
    if (slot < 0) return this.others();
    return (this.children[slot] ??= new Shape(this.properties.get(key)!));
  }

  items(): Shape {
    this.itemShape ??= new Shape(
      branchesOfType(this.branches, "array").flatMap((branch) => branch.items()),
    );
    return this.itemShape;
  }

  private others(): Shape | undefined {
    if (this.otherShape === undefined) {
      const dictionaries = branchesOfType(this.branches, "object").filter((branch) =>
        branch.keyword("additionalProperties").some(isObject),
      );
      const branches = dictionaries.flatMap((branch) => branch.additionalProperties());
      this.otherShape = branches.length ? new Shape(branches) : null;
    }
    return this.otherShape ?? undefined;
  }
}
