import { childField } from "../../json/path";
import { isObject, own, stringifyJson, typeOf, type Json, type JsonObject } from "../../json/value";
import { Column, type Position, type Side } from "../column";
import type { Rulebook } from "../rulebook";
import { typeBit } from "../schema/assertions";
import { branchesOfType, rootBranches, type Branch } from "../schema/resolve";
import type { Validator } from "../schema/validate";
import {
  cellOf,
  type Shares,
  Choice,
  Dictionary,
  Group,
  GroupShape,
  List,
  type Shaped,
  type Tree,
} from "../tree";
import { isBlank } from "./blank";
import { defaultMetrics, isSkipped, matcherFor, scalarMetrics } from "./config";
import { isMap, pickBranch, SCALAR_TYPES } from "./pick-branch";
import { textForRecord } from "./text-for-record";
import {
  descriptionOf,
  equivalentsOf,
  membersOf,
  notationOf,
  subjectOfBranch,
  type DeclaredMetric,
  type Notation,
  type Traits,
} from "./traits";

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
  shares: Shares;
  /** Lays the cells out for a stored trace of layout 1: see `CELL_LAYOUT`. */
  isFirstLayout: boolean;
}

/** What holds at a place because of the lists and objects around it. */
interface Around {
  notation: Notation;
  /** Those of a list or map apply to the items that have none. */
  metrics?: DeclaredMetric[];
  equivalents?: JsonObject;
  /** What the schema says of the list whose items these are. */
  description?: string;
}

const isScalar = (value: Json) => typeof value !== "object";
/** Scalar branches that agree in these compare alike. */
const COMPARED = ["evaluation_config", "format", "x-equivalents", "x-date-order", "x-decimal-mark"];
const SKIPPED: Form = { accepts: () => true, read: () => undefined };

/**
 * A place in the schema. Each value picks a form there; a prediction is also read in the forms that
 * gold picked.
 */
class Slot {
  private readonly forms = new Map<string, Form>();
  private readonly formsByType: (Form | undefined)[] = [];
  private readonly pickedByGold: Form[] = [];
  private readonly isRecursive: boolean;
  private unfolded: Branch[] | undefined;
  private textColumn: Column | undefined;

  constructor(
    private readonly context: Context,
    private readonly declared: Branch[],
    private readonly position: Position,
    private readonly around: Around,
  ) {
    this.isRecursive = !context.isFirstLayout && declared.some((branch) => branch.recursive);
  }

  /** A schema that refers to itself is followed only when a value leads there. */
  private get branches(): Branch[] {
    if (!this.isRecursive) return this.declared;
    this.unfolded ??= this.declared.flatMap((branch) => branch.unfolded());
    return this.unfolded.length ? this.unfolded : this.declared;
  }

  read(value: Json | undefined, side: Side): Tree | undefined {
    if (isBlank(value)) return undefined;
    const form = this.formOf(value);
    const tree = form.read(value, side);
    const isUsual = this.pickedByGold.length === 1 && this.pickedByGold[0] === form;
    return isUsual ? tree : this.withOtherForms(tree, form, value, side);
  }

  private withOtherForms(tree: Shaped | undefined, form: Form, value: Json, side: Side) {
    if (side === "gold") {
      if (!this.pickedByGold.includes(form)) this.pickedByGold.push(form);
      return tree;
    }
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
    // Below a blank, a recursive object would have fields without end.
    if (!form.children || (this.isRecursive && isBlank(gold))) return [[]];
    const at = (value: Json | undefined, key: string) =>
      isObject(value) ? own(value, key) : undefined;
    return [...form.children].flatMap(([key, slot]) =>
      slot.fields(at(gold, key), at(predicted, key)).map((path) => [key, ...path]),
    );
  }

  private formOf(value: Json): Form {
    return this.formsByType[typeBit(value)] ?? this.pickForm(value);
  }

  private pickForm(value: Json): Form {
    const type = Number.isInteger(value) || typeof value === "bigint" ? "integer" : typeOf(value);
    const { branch, as, byTypeAlone } = pickBranch(
      this.branches,
      value,
      type,
      this.context.validator,
    );
    // Scalar branches that compare alike, such as those of a list of codes, share a form.
    const name = SCALAR_TYPES.includes(as)
      ? stringifyJson([as, ...COMPARED.map((keyword) => branch.keyword(keyword))])
      : `${this.branches.indexOf(branch)} ${as}`;
    const form = this.forms.get(name) ?? this.compile(branch, as);
    this.forms.set(name, form);
    if (byTypeAlone) this.formsByType[typeBit(value)] = form;
    return form;
  }

  private compile(branch: Branch, as: string): Form {
    if (isSkipped(branch)) return SKIPPED;
    if (branch.keyword("x-critical")[0] === true) this.context.critical.add(this.position.field);
    const here: Around = {
      notation: notationOf(branch, this.around.notation),
      metrics: scalarMetrics(branch) ?? this.around.metrics,
      equivalents: equivalentsOf(branch) ?? this.around.equivalents,
    };
    if (as === "whole") return this.cellForm(new Column(this.position), () => true);
    if (as === "array") return this.listForm(branch, here);
    if (as === "object") return this.objectForm(branch, here);
    if (as === "text for a record") {
      this.textColumn = new Column(
        this.position,
        textForRecord(branch),
        undefined,
        defaultMetrics("string"),
      );
      return this.cellForm(this.textColumn, (value) => !Array.isArray(value));
    }
    const traits = this.context.isFirstLayout ? undefined : this.traitsOf(branch, as, here);
    const metrics = (here.metrics ?? defaultMetrics(as)).map((metric) => ({ ...metric, traits }));
    const column = new Column(this.position, matcherFor(metrics), undefined, metrics);
    return this.cellForm(column, isScalar);
  }

  private traitsOf(branch: Branch, as: string, { notation, metrics, equivalents }: Around): Traits {
    const [format] = branch.keyword("format");
    const traits: Traits = {
      ...notation,
      format,
      equivalents,
      members: membersOf(this.branches),
      subject: undefined,
      numberMetrics: undefined,
    };
    if (as !== "string") return traits;
    traits.subject = subjectOfBranch(branch, this.position.field, this.around.description);
    if (metrics || traits.subject === "code") return traits;
    for (const type of ["integer", "number"]) {
      const [numeric] = branchesOfType(this.branches, type);
      if (numeric) traits.numberMetrics = scalarMetrics(numeric) ?? defaultMetrics(type);
    }
    return traits;
  }

  private cellForm(column: Column, accepts: Form["accepts"]): Form {
    const { shares } = this.context;
    return { accepts, read: (value, side) => cellOf(column, value, side, shares) };
  }

  private listForm(branch: Branch, here: Around): Form {
    const tuple = this.context.isFirstLayout ? undefined : branch.tuple();
    const shape = { ...this.position, fixed: tuple?.positions.length };
    const slotFor = (branches: Branch[]) =>
      new Slot(
        this.context,
        branches,
        { ...this.position, field: `${shape.field}[]` },
        { ...here, description: descriptionOf(branch) },
      );
    const positions = tuple?.positions.map(slotFor) ?? [];
    const slot = slotFor(tuple?.rest ?? branch.items());
    return {
      accepts: Array.isArray,
      read(value, side) {
        const items = (value as Json[])
          .map((item, at) => (at < positions.length ? positions[at]! : slot).read(item, side))
          .map((item) => (item?.size ? item : undefined));
        const allText =
          items.some(Boolean) &&
          items.every((item) => !item || (item.kind === "cell" && item.shape === slot.textColumn));
        return new List(shape, items, allText ? slot.textColumn : undefined);
      },
    };
  }

  private objectForm(branch: Branch, here: Around): Form {
    const { context, position } = this;
    const below = (key: string, index: number) => ({
      field: childField(position.field, key),
      order: [...position.order, index],
    });
    const children = new Map(
      branch.propertyNames.map((key, index) => [
        key,
        new Slot(context, branch.property(key), below(key, index), { notation: here.notation }),
      ]),
    );
    const shape = new GroupShape([...children.keys()]);

    if (isMap(branch)) {
      const others = new Slot(
        context,
        branch.additionalProperties(),
        below("*", children.size),
        here,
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
    const slots = [...children.values()];
    return {
      accepts: isObject,
      children,
      read(value, side) {
        const object = value as JsonObject;
        const trees = new Array<Tree | undefined>(slots.length);
        let at = 0;
        for (const key in object) {
          const slot = shape.slotOf(key, at++);
          if (slot >= 0) trees[slot] = slots[slot]!.read(object[key], side);
          else if (side === "predicted") context.inventedKeys++;
        }
        return new Group(shape, trees);
      },
    };
  }
}

/** Every leaf is a cell, and passes by the metric that its field declares. */
export class DeclaredRulebook implements Rulebook, Context {
  inventedKeys = 0;
  readonly critical = new Set<string>();
  readonly isFirstLayout: boolean;
  private readonly root: Slot;

  constructor(
    schema: Json,
    readonly validator: Validator,
    readonly shares: Shares,
    layout: number,
  ) {
    this.isFirstLayout = layout === 1;
    this.root = new Slot(this, rootBranches(schema), { field: "", order: [] }, { notation: {} });
  }

  read(value: Json, side: Side) {
    return this.root.read(value, side);
  }

  fields(gold: Json, predicted: Json | undefined) {
    return this.root.fields(gold, predicted);
  }
}
