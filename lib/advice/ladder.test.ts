import { expect, test } from "vitest";
import { ladderOf } from "./ladder";

const documentsWith = (correct) =>
  Array.from({ length: 10 }, () => ({
    status: "scored",
    cells: { correct, expected: 4, predicted: 4 },
    weight: 1,
  }));

test("a document counts once among repeats, by its mean outcome", () => {
  const [repeated] = ladderOf([...documentsWith(2), ...documentsWith(4)], "value", 2);
  const [single] = ladderOf(documentsWith(3), "value");
  expect(repeated.folds[0].accuracy).toEqual(single.folds[0].accuracy);
  expect(repeated.folds[0].faultless).toMatchObject({ documents: 2, part: 1, whole: 2 });
});
