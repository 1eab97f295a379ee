import { expect, test } from "vitest";
import { seededRandom } from "../../random";
import { Work } from "../work";
import { isSimilar, toLetters } from "./similarity";

function plainSimilarity(a, b) {
  let row = new Array(b.length + 1).fill(0);
  for (const letter of a) {
    const next = [0];
    b.forEach((other, at) =>
      next.push(letter === other ? row[at] + 1 : Math.max(row[at + 1], next[at])),
    );
    row = next;
  }
  return a.length + b.length ? (2 * row[b.length]) / (a.length + b.length) : 1;
}

test("passes at the plain table's similarity, and fails just above it", () => {
  const random = seededRandom("similarity");
  const letter = () => [..."ab A😀é"][Math.floor(random() * 6)];
  const text = () => Array.from({ length: Math.floor(random() ** 2 * 80) }, letter);
  for (let trial = 0; trial < 1000; trial++) {
    const a = text();
    const b =
      trial % 2
        ? text()
        : a.flatMap((each) => (random() < 0.9 ? [each] : random() < 0.5 ? [] : [letter(), each]));
    const reaches = (threshold) =>
      isSimilar(toLetters(a.join("")), toLetters(b.join("")), threshold, new Work());
    const similarity = plainSimilarity(a, b);
    if (a.length + b.length)
      expect([reaches(similarity), reaches(similarity + 1e-6)]).toEqual([true, false]);
  }
});
