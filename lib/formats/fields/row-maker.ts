// Makes rows of the lines of a sheet, once it is known where each belongs.
import { listed } from "../../display";
import { likelyType, namesACode, typeOfWords, type Role } from "./list-words";
import { childrenIn, holdsFields, keyOfName, type FieldRow, type FieldType } from "./rows";

/** One line of the sheet, by what its columns are for. */
export type Line = Record<Exclude<Role, "answer">, string> & {
  /** The table that its whole tab is about. */
  tab?: string;
};

/** Line items or a group that a field lies in. */
export interface Outer {
  name: string;
  type: "table" | "group";
  description?: string;
}

export interface Place {
  name: string;
  /** Outermost first. */
  outers: Outer[];
  /** It has several values, but is in no line items. */
  isList?: boolean;
}

function choicesOf({ choices, type }: Line): string[] {
  const text = choices || (/[:(](.*?)\)?$/.exec(type)?.[1] ?? "");
  const each = text.split(/[,;|\n]|\s\/\s|\sor\s/).flatMap((choice) => choice.trim() || []);
  return [...new Set(each.length > 1 ? each : text.split("/").flatMap((one) => one.trim() || []))];
}

function descriptionOf({ description, type, example }: Line): string {
  const [pattern] =
    /\b(?:dd?|mm?|yyyy)[-/. ](?:dd?|m{1,4})[-/. ](?:dd?|y{2,4})\b/i.exec(type) ?? [];
  const parts = [description, pattern && `Printed as ${pattern}`, example && `Example: ${example}`];
  const sentences = parts.filter(Boolean) as string[];
  const closed = (part: string, at: number) =>
    at === sentences.length - 1 || /[.!?]$/.test(part) ? part : `${part}.`;
  return sentences.map(closed).join(" ");
}

const some = (names: string[]) =>
  listed([
    ...names.slice(0, 4).map((name) => `“${name}”`),
    ...(names.length > 4 ? ["others"] : []),
  ]);

const idOf = (parent: string, key: string, isOuter: boolean) =>
  `${parent}/${key}${isOuter ? ":" : ""}`;

export class RowMaker {
  private readonly made = new Map<string, FieldRow>();
  private readonly doubts = {
    repeated: [] as string[],
    unknown: [] as string[],
    codes: [] as string[],
  };

  hasTable(name: string): boolean {
    return this.made.get(idOf("", keyOfName(name), true))?.type === "table";
  }

  /** Returns the id of the innermost. Each is made when it is first named. */
  enter(outers: Outer[]): string {
    return outers.reduce((parent, { name, type, description = "" }) => {
      const key = keyOfName(name);
      if (!key) return parent;
      const id = idOf(parent, key, true);
      if (!this.made.has(id)) this.made.set(id, { id, parent, name, key, type, description });
      return id;
    }, "");
  }

  add(line: Line, { name, outers, isList }: Place): void {
    const parent = this.enter(outers);
    const key = keyOfName(name);
    const id = idOf(parent, key, false);
    if (!key) return;
    if (this.made.has(id)) return void this.doubts.repeated.push(name);
    const single = this.typeOf(line, name);
    const isNumber = single === "number" || single === "integer" || single === "numbers";
    const type = isList ? (isNumber ? "numbers" : "texts") : single;
    const choices = type === "choice" && { choices: choicesOf(line) };
    this.made.set(id, {
      id,
      parent,
      name,
      key,
      type,
      description: descriptionOf(line),
      ...choices,
    });
  }

  /** Without empty tables, and without a line that only names a table or a group. */
  get rows(): FieldRow[] {
    const all = [...this.made.values()];
    const childrenOf = childrenIn(all);
    const isFilled = ({ parent, key }: FieldRow) => childrenOf(idOf(parent, key, true)).length > 0;
    return all.filter((row) => isFilled(row) === holdsFields(row));
  }

  /** On whatever was decided for the sheet's author. */
  get notes(): string[] {
    const { repeated, unknown, codes } = this.doubts;
    return [
      repeated.length > 0 && `The sheet lists ${some(repeated)} twice, and the first is kept.`,
      unknown.length > 0 && `The type of ${some(unknown)} was not understood, so please check it.`,
      codes.length > 0 &&
        `${some(codes)} will be read as text, so that letters and leading zeros count.`,
    ].filter((note) => note !== false);
  }

  private typeOf(line: Line, name: string): FieldType {
    const stated = typeOfWords(line.type.replace(/[:(].*/, "")) ?? typeOfWords(line.type);
    const mayChoose =
      stated === "choice" || (line.choices && ["text", "table", undefined].includes(stated));
    if (mayChoose) return choicesOf(line).length > 1 ? "choice" : "text";
    if (line.type && !stated) this.doubts.unknown.push(name);
    if ((stated === "number" || stated === "integer") && namesACode(keyOfName(name))) {
      this.doubts.codes.push(name);
      return "text";
    }
    if (stated === "table") return "texts";
    return stated && stated !== "group" ? stated : likelyType(name, line.example);
  }
}
