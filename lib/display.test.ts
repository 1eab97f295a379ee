import { expect, test } from "vitest";
import { dollars, percent, perThousand, points } from "./display";

test.each([
  [percent, 0.8955, "89.6%"],
  [percent, 1, "100.0%"],
  [percent, null, "–"],
  [points, -0.0004, "0.0"],
  [points, -0.116, "−11.6"],
  [dollars, 0.0811, "$0.08"],
  [dollars, 2.78e-7, "under $0.01"],
  [perThousand, 0.0635, "$63.50"],
  [perThousand, 0.1914, "$191"],
  [dollars, 12345.6, "$12,346"],
  [dollars, null, "–"],
])("%o of %s is %s", (format, value, text) => expect(format(value)).toBe(text));
