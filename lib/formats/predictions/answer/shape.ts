import { isObject, type Json } from "../../../json/value";
import { branchesOfType, propertiesOf, rootBranches, type Branch } from "../../../scoring";

/** What a schema asks for at one place. Each place is worked out once, when it is first visited. */
export class Shape {
  readonly keys: string[];
  /** The schema names types here, and "object" is not among them. */
  readonly forbidsObject: boolean;
  readonly allowsNumber: boolean;
  private readonly types: Set<string>;
  private readonly properties: Map<string, Branch[]>;
  private readonly children = new Map<string, Shape>();
  private itemShape?: Shape;
  private otherShape?: Shape | null;

  static of(schema: Json): Shape {
    return new Shape(rootBranches(schema));
  }

  private constructor(private readonly branches: Branch[]) {
    const types = branches.map((branch) => branch.types);
    this.types = new Set(types.flat());
    this.properties = propertiesOf(branches);
    this.keys = [...this.properties.keys()];
    this.forbidsObject =
      types.length > 0 && types.every((each) => each.length) && !this.allows("object");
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

  /** The shape under a key: its own, or a dictionary's for all keys. */
  child(key: string): Shape | undefined {
    let child = this.children.get(key);
    if (child) return child;
    const branches = this.properties.get(key);
    if (!branches) return this.others();
    child = new Shape(branches);
    this.children.set(key, child);
    return child;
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
