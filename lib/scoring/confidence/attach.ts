import { childField } from "../../json/path";
import { FILLED, type Cell, type Tree } from "../tree";
import type { Answer } from "../types";

/** No score is read under a longer path, and looking one up costs its length. */
const MAX_PATH_LENGTH = 2000;

type ScoreAt = (path: string) => number | undefined;

const isScore = (value: unknown): value is number =>
  typeof value === "number" && value >= 0 && value <= 1;

/** The highest score that an answer gives each path. Undefined if it gives none. */
export function scoresOf({ confidence, citations = [] }: Answer): ScoreAt | undefined {
  const cited = new Map<string, number>();
  for (let at = 0; at < citations.length; at++) {
    const { field_path, confidence: score } = citations[at]!;
    if (isScore(score)) cited.set(field_path, Math.max(score, cited.get(field_path) ?? 0));
  }
  if (!confidence && !cited.size) return undefined;
  return (path) => {
    if (path.length > MAX_PATH_LENGTH) return undefined;
    // What an object inherits is no number, so one look-up does.
    const stated = confidence?.[path];
    const ofCitation = cited.size ? cited.get(path) : undefined;
    return isScore(stated) ? Math.max(stated, ofCitation ?? 0) : ofCitation;
  };
}

function lowestOfItems({ value }: Cell, path: string, scoreAt: ScoreAt): number | undefined {
  if (!Array.isArray(value)) return undefined;
  let lowest: number | undefined;
  for (let at = 0; at < value.length; at++) {
    const score = scoreAt(`${path}[${at}]`);
    if (score !== undefined) lowest = Math.min(score, lowest ?? 1);
  }
  return lowest;
}

/** Gives each predicted cell its own score, else its items' lowest, else its nearest object's. */
export function attachScores(predicted: Tree | undefined, scoreAt: ScoreAt): void {
  function visit(tree: Tree | undefined, path: string, inherited: number | undefined): void {
    if (!tree) return;
    if (tree.kind === "cell") {
      if (tree.score !== FILLED)
        tree.score = scoreAt(path) ?? lowestOfItems(tree, path, scoreAt) ?? inherited;
    } else if (tree.kind === "choice") {
      for (const reading of tree.readings) visit(reading, path, inherited);
    } else if (tree.kind === "list") {
      // Where each scalar of a list is a cell, the list's score is theirs. Records do not take it.
      const ofScalars = scoreAt(path) ?? inherited;
      tree.items.forEach((item, at) =>
        visit(item, `${path}[${at}]`, item?.kind === "cell" ? ofScalars : inherited),
      );
    } else {
      const score = scoreAt(path) ?? inherited;
      if (tree.kind === "group")
        tree.shape.keys.forEach((key, at) =>
          visit(tree.children[at], childField(path, key), score),
        );
      else tree.entries.forEach((child, key) => visit(child, childField(path, key), score));
    }
  }
  visit(predicted, "", undefined);
}
