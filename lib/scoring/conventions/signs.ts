import { isObject, type Json } from "../../json/value";
import { couldBeCode, momentOf } from "../declared/semantic/moments";
import type { GoldDocument } from "../types";
import { ordersShownBy } from "../values/date";
import { decimalMarkOf, readSum } from "../values/number";
import { Place, type Choice, type Said, type Topic } from "./place";

/** What one document shows of how one field writes its dates or its decimals. It is plain JSON. */
export interface Sign {
  field: string;
  topic: Topic;
  said?: Said;
  /** By order or mark: how many values can be read only with it, and the first of them. */
  shown: Partial<Record<Choice, { count: number; example: string }>>;
  /** A date written with points, which is day first unless others show otherwise. */
  withPoints?: string;
  /** Its dates stand inside longer texts, and so say nothing of other fields. */
  inText?: boolean;
  /** The field is for text, so its sums need a mark only if that is the comma. */
  isText?: boolean;
}

// A long list says no more after this many values than before.
const ENOUGH = 50;
const MAX_EXAMPLE = 60;
const DAY_AND_MONTH = /(?<![\d./-])\d\d?(?:[/-]|\. ?| \/ )\d\d?[./ -]{1,3}\d\d/;
const MARKED = /\d[.,٫]\d/;

const mayHoldText = (value: Json) => typeof value === "string" || typeof value === "object";

/** Gathers the signs of one place. */
class Reader {
  readonly signs: Partial<Record<Topic, Sign>> = {};
  readonly isSkipped;
  private readonly subject;
  private readonly takesNumbers;
  private readonly room = { dateOrder: ENOUGH, decimalMark: ENOUGH, otherDates: ENOUGH };

  constructor(private readonly place: Place) {
    this.isSkipped = place.isSkipped;
    this.subject = place.subject;
    this.takesNumbers = place.takesNumbers;
  }

  read(text: string): void {
    if (this.subject === "code") return;
    if (this.room.dateOrder > 0) this.readDates(text);
    const mayBeSum = this.takesNumbers || this.subject !== "date";
    if (mayBeSum && this.room.decimalMark > 0 && MARKED.test(text)) this.readSum(text);
  }

  private readDates(text: string): void {
    const { subject } = this;
    if (!DAY_AND_MONTH.test(text)) {
      // Its answers may be in digits, though its ground truth is not.
      if (this.signs.dateOrder || this.room.otherDates-- <= 0) return;
      if (subject === "date" || momentOf(text, { subject })?.day)
        this.sign("dateOrder").inText = false;
    } else if (!couldBeCode(text.trim(), subject)) {
      for (const { order, hasPoints } of ordersShownBy(text)) {
        const sign = this.sign("dateOrder");
        if (sign.inText !== false && this.room.otherDates-- > 0)
          sign.inText = subject !== "date" && !momentOf(text, { subject });
        if (hasPoints) sign.withPoints ??= text.slice(0, MAX_EXAMPLE);
        if (order) this.count(sign, order, text);
      }
    }
  }

  private readSum(text: string): void {
    const sum = readSum(text);
    // Other text with such marks may be a list of pages, or a network address.
    if (!sum || !(this.takesNumbers || this.subject === "quantity" || sum.currency)) {
      if (!this.signs.decimalMark) this.room.decimalMark--;
      return;
    }
    const sign = this.sign("decimalMark");
    const mark = decimalMarkOf(text);
    if (!this.takesNumbers) sign.isText = true;
    if (mark) this.count(sign, mark, text);
  }

  private sign(topic: Topic): Sign {
    const { place } = this;
    return (this.signs[topic] ??= {
      field: place.field,
      topic,
      said: place.said(topic),
      shown: {},
    });
  }

  private count({ shown, topic }: Sign, choice: Choice, text: string): void {
    (shown[choice] ??= { count: 0, example: text.slice(0, MAX_EXAMPLE) }).count++;
    this.room[topic]--;
  }
}

/** What a document's schema and ground truth show of its fields' conventions. */
export function signsIn({ schema, gold }: Pick<GoldDocument, "schema" | "gold">): Sign[] {
  const readers = new Map<Place, Reader>();

  function visit(value: Json, place: Place | undefined): void {
    if (!place) return;
    let reader = readers.get(place);
    if (!reader) readers.set(place, (reader = new Reader(place)));
    if (reader.isSkipped) return;
    if (typeof value === "string") reader.read(value);
    else if (Array.isArray(value)) for (const item of value) visit(item, place.items());
    else if (isObject(value))
      for (const key in value) if (mayHoldText(value[key]!)) visit(value[key]!, place.child(key));
  }

  visit(gold, Place.rootOf(schema));
  return [...readers.values()].flatMap((reader) => Object.values(reader.signs));
}
