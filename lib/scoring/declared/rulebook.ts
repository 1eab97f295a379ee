import { childField } from "../../json/path";
import { isObject, own, stringifyJson, typeOf, type Json, type JsonObject } from "../../json/value";
import { Column, type DeclaredMetric, type Position, type Side } from "../column";
import type { Rulebook } from "../rulebook";
import { rootBranches, type Branch } from "../schema/resolve";
import type { Validator } from "../schema/validate";
import { Cell, Choice, Dictionary, Group, GroupShape, List, type Shaped, type Tree } from "../tree";
import { isBlank } from "./blank";
import { defaultMetrics, isSkipped, matcherFor, scalarMetrics } from "./config";
import { isMap, pickBranch, SCALAR_TYPES } from "./pick-branch";
import { subjectOf } from "./semantic/subject";
import { textForRecord } from "./text-for-record";

/** One way to read the values at a place in the schema. */
interface Form {
  accepts(value: Json): boolean;
  read(value: Json, side: Side): Shaped | undefined;
  /** Present on an object with declared properties, whose children are fields of their own. */
  children?: Map<string, Slot>;
}

interface Context {
  validator: Validator;
  inventedKeys: number;
  critical: Set<string>;
}

const isScalar = (value: Json) => typeof value !== "object";
const descriptionOf = (branch: Branch) =>
  [...branch.keyword("title"), ...branch.keyword("description")]
    .filter((text) => typeof text === "string")
    .join(" ");
const SKIPPED: Form = { accepts: () => true, read: () => undefined };

/**
 * A place in the schema. Each value picks a form there; a prediction is also read in the forms that
 * gold picked.
 */
class Slot {
  private readonly forms = new Map<string, Form>();
  private readonly formsByType = new Map<string, Form>();
  private readonly pickedByGold: Form[] = [];
  private textColumn: Column | undefined;

  constructor(
    private readonly context: Context,
    private readonly branches: Branch[],
    private readonly position: Position,
    /** A scalar metric on a list applies to the items that name none. */
    private readonly inherited?: DeclaredMetric[],
    /** What the schema says of the list whose items these are. */
    private readonly listDescription = "",
  ) {}

  read(value: Json | undefined, side: Side): Tree | undefined {
    if (isBlank(value)) return undefined;
    const form = this.formOf(value);
    if (side === "gold" && !this.pickedByGold.includes(form)) this.pickedByGold.push(form);
    const tree = form.read(value, side);
    if (side === "gold") return tree;
    const others = this.pickedByGold.filter((other) => other !== form && other.accepts(value));
    if (!others.length) return tree;
    const { inventedKeys } = this.context;
    const readings = others.map((other) => other.read(value, side));
    this.context.inventedKeys = inventedKeys;
    return new Choice([tree, ...readings]);
  }

  /** The key paths, from here, of the fields that pass or fail. */
  fields(gold: Json | undefined, predicted: Json | undefined): string[][] {
    const declares = (value: Json) =>
      this.branches.some((branch) => branch.types.includes(typeOf(value)));
    const usual = this.branches.flatMap((branch) => branch.types).find((type) => type !== "null");
    const sample = !isBlank(gold)
      ? gold
      : !isBlank(predicted) && declares(predicted)
        ? predicted
        : usual === "object"
          ? {}
          : [];
    const form = this.formOf(sample);
    if (form === SKIPPED) return [];
    if (!form.children) return [[]];
    const at = (value: Json | undefined, key: string) =>
      isObject(value) ? own(value, key) : undefined;
    return [...form.children].flatMap(([key, slot]) =>
      slot.fields(at(gold, key), at(predicted, key)).map((path) => [key, ...path]),
    );
  }

  private formOf(value: Json): Form {
    const type = Number.isInteger(value) || typeof value === "bigint" ? "integer" : typeOf(value);
    let form = this.formsByType.get(type);
    if (form) return form;
    const { branch, as, byTypeAlone } = pickBranch(
      this.branches,
      value,
      type,
      this.context.validator,
    );
    // Scalar branches that compare alike, such as those of a list of codes, share a form.
    const name = SCALAR_TYPES.includes(as)
      ? stringifyJson([as, branch.keyword("evaluation_config"), branch.keyword("format")])
      : `${this.branches.indexOf(branch)} ${as}`;
    form = this.forms.get(name) ?? this.compile(branch, as);
    this.forms.set(name, form);
    if (byTypeAlone) this.formsByType.set(type, form);
    return form;
  }

  private compile(branch: Branch, as: string): Form {
    if (isSkipped(branch)) return SKIPPED;
    if (branch.keyword("x-critical")[0] === true) this.context.critical.add(this.position.field);
    const metrics = scalarMetrics(branch) ?? this.inherited;
    if (as === "whole") return this.cellForm(new Column(this.position), () => true);
    if (as === "array") return this.listForm(branch, metrics);
    if (as === "object") return this.objectForm(branch, metrics);
    if (as === "text for a record") {
      this.textColumn = new Column(
        this.position,
        textForRecord(branch),
        undefined,
        defaultMetrics("string"),
      );
      return this.cellForm(this.textColumn, (value) => !Array.isArray(value));
    }
    const used = metrics ?? defaultMetrics(as);
    const description = `${descriptionOf(branch)} ${this.listDescription}`;
    const subject = as === "string" ? subjectOf(this.position.field, description) : undefined;
    const matcher = matcherFor(used, branch.keyword("format")[0], subject);
    return this.cellForm(new Column(this.position, matcher, undefined, used), isScalar);
  }

  private cellForm(column: Column, accepts: Form["accepts"]): Form {
    return { accepts, read: (value, side) => new Cell(column, value, side) };
  }

  private listForm(branch: Branch, metrics: DeclaredMetric[] | undefined): Form {
    const shape = { ...this.position };
    const slot = new Slot(
      this.context,
      branch.items(),
      { ...shape, field: `${shape.field}[]` },
      metrics,
      descriptionOf(branch),
    );
    return {
      accepts: Array.isArray,
      read(value, side) {
        const items = (value as Json[])
          .map((item) => slot.read(item, side))
          .map((item) => (item?.size ? item : undefined));
        const allText =
          items.some(Boolean) &&
          items.every((item) => !item || (item.kind === "cell" && item.shape === slot.textColumn));
        return new List(shape, items, allText ? slot.textColumn : undefined);
      },
    };
  }

  private objectForm(branch: Branch, metrics: DeclaredMetric[] | undefined): Form {
    const { context, position } = this;
    const below = (key: string, index: number) => ({
      field: childField(position.field, key),
      order: [...position.order, index],
    });
    const children = new Map(
      branch.propertyNames.map((key, index) => [
        key,
        new Slot(context, branch.property(key), below(key, index)),
      ]),
    );
    const shape = new GroupShape([...children.keys()]);

    if (isMap(branch)) {
      const others = new Slot(
        context,
        branch.additionalProperties(),
        below("*", children.size),
        metrics,
      );
      return {
        accepts: isObject,
        read(value, side) {
          const entries = new Map<string, Tree>();
          for (const [key, child] of Object.entries(value as JsonObject)) {
            const tree = (children.get(key) ?? others).read(child, side);
            if (tree) entries.set(key, tree);
          }
          return new Dictionary(shape, entries);
        },
      };
    }
    return {
      accepts: isObject,
      children,
      read(value, side) {
        const object = value as JsonObject;
        if (side === "predicted")
          for (const key in object) if (!children.has(key)) context.inventedKeys++;
        return new Group(
          shape,
          shape.keys.map((key) => children.get(key)!.read(own(object, key), side)),
        );
      },
    };
  }
}

/** Every leaf is a cell, and passes by the metric that its field declares. */
export class DeclaredRulebook implements Rulebook, Context {
  inventedKeys = 0;
  readonly critical = new Set<string>();
  private readonly root: Slot;

  constructor(
    schema: Json,
    readonly validator: Validator,
  ) {
    this.root = new Slot(this, rootBranches(schema), { field: "", order: [] });
  }

  read(value: Json, side: Side) {
    return this.root.read(value, side);
  }

  fields(gold: Json, predicted: Json | undefined) {
    return this.root.fields(gold, predicted);
  }
}
