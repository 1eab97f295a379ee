import { knownProduct, settingsOf } from "../../benchmarks/products/known";
import { isOwnTest, type Product } from "../../benchmarks/products/load";
import { publicBoard } from "../../benchmarks/published/boards";
import { slugOf } from "../../formats/names/system-names";
import type { Entry } from "../rankings/entries";
import { kindOf, type Kind } from "../rankings/kinds";
import { STANDING_WORDS } from "../rankings/standing-words";

/** Whether its weights are open is a fact of its own, so an open model is a model. */
export function kindOfProduct({ kind }: Pick<Product, "kind">): Kind {
  return kindOf(kind) === "open" ? "model" : kindOf(kind);
}

/** Whether its maker publishes a board, or is one in which the publisher has an interest. */
export function isOwnBoard(product: Product, slug: string): boolean {
  const board = publicBoard(slug);
  return !!board && [board.publisher, ...board.makers].some((each) => isOwnTest(product, each));
}

/** How an entry was set up, as far as anyone has said. */
export function settingsText(board: string, entry: Entry): string {
  // Outputs from another release of a benchmark may have been made otherwise than its table's.
  const published = entry.reported ? settingsOf(board, entry.system) : "";
  const stated = [entry.label, entry.reasoning && `reasoning ${entry.reasoning}`];
  return published || stated.filter(Boolean).join(", ");
}

/** Which of a product's configurations an entry is: its name, if that says more, and its settings. */
export function configurationText(board: string, entry: Entry, product: Product): string {
  const settings = settingsText(board, entry);
  const maker = knownProduct(product.id)?.modelMaker ?? "";
  const wordsOf = (...texts: string[]) => texts.flatMap((text) => slugOf(text).split("-"));
  const said = new Set(wordsOf(product.name, product.maker, maker, settings, "CLI"));
  const saysMore = wordsOf(entry.system).some((word) => !said.has(word));
  return [saysMore && `“${entry.system}”`, settings].filter(Boolean).join(", ");
}

/** What must be said of an entry that no benchmark's authors stand behind. */
export const standingNote = ({ source, standing }: Entry) =>
  source ? undefined : STANDING_WORDS[standing].label.toLowerCase();
