import type { Example } from "./worked-example";

const rows = {
  type: "array",
  items: { type: "object", properties: { payee: { type: "string" }, amount: { type: "number" } } },
};

export const EXAMPLES: Example[] = [
  {
    title: "Two rows with their amounts swapped",
    moral:
      "The answer holds every expected value, so a bag of values would give it full marks. But each payee gets the other's money, and no pairing of the rows can make more than half of the cells right.",
    rulebook: "unified",
    properties: { rows },
    gold: {
      rows: [
        { payee: "Oar Co", amount: 10 },
        { payee: "Keel Ltd", amount: 900 },
      ],
    },
    output: {
      rows: [
        { payee: "Oar Co", amount: 900 },
        { payee: "Keel Ltd", amount: 10 },
      ],
    },
  },
  {
    title: "Another order, a lost row and an invented one",
    moral:
      "Order costs nothing, and neither does the spelling of a date. Rows that share no correct cell stay unpaired.",
    rulebook: "unified",
    properties: { due: { type: "string" }, rows },
    gold: {
      due: "2025-03-05",
      rows: [
        { payee: "Oar Co", amount: 10 },
        { payee: "Keel Ltd", amount: 900 },
      ],
    },
    output: {
      due: "March 5, 2025",
      rows: [
        { payee: "Subtotal", amount: 910 },
        { payee: "Oar Co", amount: 10 },
      ],
    },
  },
  {
    title: "Declared metrics",
    moral:
      "The borrower is compared by meaning, the rate within 0.001, and the series exactly. A blank on both sides is no cell.",
    rulebook: "declared",
    properties: {
      borrower: { type: "string" },
      rate: { type: "number" },
      series: { type: "string", evaluation_config: "string_exact" },
      agent: { type: "string" },
    },
    gold: { borrower: "Keel & Oar Corporation", rate: 4.25, series: "B-1", agent: null },
    output: { borrower: "Keel and Oar Corp.", rate: 4.2504, series: "b-1", agent: "" },
  },
];
