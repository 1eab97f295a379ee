import { expect, test } from "vitest";
import { ranksOf } from "./order";

const ranked = (items, figure) =>
  [...ranksOf(items, figure)].map(([{ name }, rank]) => `${rank} ${name}`);

test("equal scores share a rank, whatever they cost and however they were summed", () => {
  const items = [
    { name: "low", valueF1: 0.1 },
    { name: "dear", valueF1: 0.3, costPerPage: 9 },
    { name: "cheap", valueF1: 0.1 + 0.2, costPerPage: 1 },
    { name: "top", valueF1: 0.9 },
  ];
  expect(ranked(items, "valueF1")).toEqual(["1 top", "2 dear", "2 cheap", "4 low"]);
});

test("perfect documents tie-break by value F1, then by a known cost", () => {
  const items = [
    { name: "unpriced", perfectRate: 0.5, valueF1: 0.8, costPerPage: null },
    { name: "dear", perfectRate: 0.5, valueF1: 0.8, costPerPage: 2 },
    { name: "cheap", perfectRate: 0.5, valueF1: 0.8, costPerPage: 1 },
    { name: "accurate", perfectRate: 0.5, valueF1: 0.9, costPerPage: 9 },
    { name: "sloppy", perfectRate: 0.6, valueF1: 0.6, costPerPage: 9 },
  ];
  expect(ranked(items, "perfectRate")).toEqual([
    "1 sloppy",
    "2 accurate",
    "3 cheap",
    "4 dear",
    "5 unpriced",
  ]);
});
