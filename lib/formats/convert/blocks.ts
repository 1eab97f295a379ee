// A document as plain text and tables. None of its markup is kept, so none can reach a page.
import { parse } from "csv-parse/sync";
import { Parser } from "htmlparser2";
import { messageOf, UserError } from "../../errors";
import { decodeText } from "../parsing/text";
import { fitDocument, type DocumentFile } from ".";

const MAX_CHARACTERS = 300_000;
const MAX_PIECES = 12_000;
/** The parser's work grows with the square of the depth. */
const MAX_DEPTH = 2000;

export type Block =
  | { type: "heading" | "paragraph" | "verbatim"; text: string }
  | { type: "table"; rows: string[][] };

export interface Blocks {
  blocks: Block[];
  /** The document goes on beyond them. */
  isCut: boolean;
}

/** Counts what is taken, and gives nothing once a page would hold too much. */
class Room {
  isFull = false;
  private characters = MAX_CHARACTERS;
  private pieces = MAX_PIECES;

  take(text: string): string | undefined {
    if (this.isFull) return undefined;
    const taken = text.slice(0, this.characters);
    this.characters -= text.length;
    this.isFull = this.characters < 0 || --this.pieces < 0;
    return taken;
  }
}

const UNSEEN = new Set(["script", "style", "title", "template"]);
const BREAKS = /^(?:p|div|li|h[1-6]|pre|dt|dd|section|header|footer|blockquote|caption|br|hr)$/;

function blocksOfHtml(html: string): Blocks {
  const blocks: Block[] = [];
  const room = new Room();
  /** The tables that are open, the innermost last. */
  const tables: string[][][] = [];
  let text = "";
  let unseen = 0;
  let depth = 0;
  let openCells = 0;
  const takeText = (isVerbatim = false) => {
    const tidy = isVerbatim ? text : text.replace(/\s+/g, " ").trim();
    text = "";
    return tidy;
  };
  function endBlock(tag: string) {
    if (openCells) return void (text += " ");
    const type = tag === "pre" ? "verbatim" : /^h\d/.test(tag) ? "heading" : "paragraph";
    const written = takeText(tag === "pre");
    const taken = written && room.take(written);
    if (taken) blocks.push({ type, text: taken });
  }
  const parser = new Parser({
    ontext(piece) {
      if (!unseen) text += piece;
    },
    onopentagname(tag) {
      if (++depth > MAX_DEPTH) room.isFull = true;
      if (room.isFull) return parser.pause();
      if (UNSEEN.has(tag)) unseen++;
      if (BREAKS.test(tag)) endBlock("");
      // A table inside a cell is there for layout, and gets a block of its own.
      if (tag === "table") {
        const before = room.take(takeText());
        if (before) blocks.push({ type: "paragraph", text: before });
        tables.push([]);
        blocks.push({ type: "table", rows: tables.at(-1)! });
      }
      if (tag === "tr") tables.at(-1)?.push([]);
      if ((tag === "td" || tag === "th") && tables.length) openCells++;
    },
    onclosetag(tag) {
      depth--;
      if (UNSEEN.has(tag)) unseen--;
      if (BREAKS.test(tag)) endBlock(tag);
      if (tag === "table") tables.pop();
      if ((tag !== "td" && tag !== "th") || !openCells) return;
      openCells--;
      const rows = tables.at(-1)!;
      if (!rows.length) rows.push([]);
      rows.at(-1)!.push(room.take(takeText()) ?? "");
    },
  });
  parser.end(html);
  endBlock("");
  const filled = blocks.flatMap((block): Block | [] => {
    if (block.type !== "table") return block;
    const rows = block.rows.filter((row) => row.some(Boolean));
    return rows.length ? { ...block, rows } : [];
  });
  return { blocks: filled, isCut: room.isFull };
}

function blocksOfCsv(text: string): Blocks {
  const start = text.slice(0, 2000);
  const [delimiter] = [",", ";", "\t"].sort(
    (a, b) => start.split(b).length - start.split(a).length,
  );
  const options = { delimiter, relax_column_count: true, relax_quotes: true, to: MAX_PIECES + 1 };
  const room = new Room();
  try {
    const rows = parse(text, options).map((row) => row.flatMap((cell) => room.take(cell) ?? []));
    const blocks: Block[] = [{ type: "table", rows: rows.filter((row) => row.length) }];
    return { blocks, isCut: room.isFull };
  } catch (error) {
    throw new UserError("bad_input", `The document cannot be read as a table: ${messageOf(error)}`);
  }
}

export async function blocksOf(document: DocumentFile): Promise<Blocks> {
  const { file, extension } = document;
  if (extension === "csv" || extension === "tsv")
    return blocksOfCsv(decodeText(file, "The document"));
  const page = await fitDocument(document, ["html", "htm"]);
  return blocksOfHtml(decodeText(page.file, "The document"));
}
