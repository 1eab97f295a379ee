import { readFileSync } from "node:fs";
import { calcPrice } from "@pydantic/genai-prices";
import { expect, test } from "vitest";
import { listedModel, PRICE_LIST } from "./list";
import { costOf, NO_TOKENS } from "./tokens";

test("the list's date is that of the version in use", () => {
  const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  expect(devDependencies[PRICE_LIST.name]).toBe(PRICE_LIST.version);
});

test.each(["gpt-5.5", "claude-sonnet-4-5", "gemini-2.5-pro"])(
  "%s costs what the list itself reckons, in each tier",
  (model) => {
    for (const input of [5000, 200_000, 200_001, 272_000, 300_000]) {
      const tokens = { ...NO_TOKENS, input, cached: 1000, output: 700 };
      const usage = { input_tokens: input, cache_read_tokens: 1000, output_tokens: 700 };
      const cost = costOf(tokens, listedModel(model).pricesFor(input));
      expect(cost).toBeCloseTo(calcPrice(usage, model).total_price, 9);
    }
  },
);

test("a model that is not listed, or not priced by tokens, has no prices", () => {
  expect([listedModel("gpt-none"), listedModel("mistral-ocr-latest")]).toEqual([
    undefined,
    undefined,
  ]);
});
