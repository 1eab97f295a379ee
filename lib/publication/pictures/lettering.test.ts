import { expect, test } from "vitest";
import { drawable } from "./lettering";

test.each([
  ["通义千问 OCR 2", "[…] OCR 2"],
  ["Acme (קורא מסמכים)", "Acme ([…])"],
  ["قارئ", "[…]"],
  ["Ωμέγα Чтец, why?", "Ωμέγα Чтец, why?"],
])("%s is drawn as %s", (name, drawn) => expect(drawable(name, {})).toBe(drawn));
