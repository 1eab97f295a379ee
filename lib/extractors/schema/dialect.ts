/** What a service asks of a schema. Every service takes types, properties, items and descriptions. */
export interface Dialect {
  /**
   * How a value that may be absent is written. Under "type list" and "anyOf", only text, numbers
   * and booleans can be null.
   */
  nulls: "type list" | "anyOf" | "not required";
  /** Every property that is no list or object must allow null. */
  isAlwaysNullable?: true;
  /** Objects are closed and require every property, so lists and objects may be null too. */
  isStrict?: true;
  /** An enum holds only text. */
  hasTextEnums?: true;
  /** A list holds objects or plain values: no lists and no enums. */
  hasPlainItems?: true;
  /** Whether a property may keep its name. Names of letters, digits and `_` must be allowed. */
  allowsName?(name: string, siblings: string[]): boolean;
  /** Of objects within objects, not counting the outermost. */
  maxDepth?: number;
  maxProperties?: number;
}
