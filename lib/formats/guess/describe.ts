// A check's facts as labelled sentences, the same on a page and in the terminal. Names from the
// user's files stand between backticks.
import { count, plural } from "../../display";
import type { Guess } from "./guess";
import type { SampleValue } from "./samples";

export type Fact = [label: string, text: string];

export const inCode = (name: string) => `\`${name.replaceAll("`", "'")}\``;

/** Some names out of `total`. */
export function someNames(names: string[], total = names.length): string {
  const more = total > names.length ? ` and ${count(total - names.length)} more` : "";
  return names.map(inCode).join(", ") + more;
}

/** A fact is left out where there is nothing to say. */
export const factIf = (label: string, text: string): Fact[] => (text ? [[label, text]] : []);

export function describeGuess(guess: Guess, what: string): Fact[] {
  const { nameKeys, dropped, guessedColumns, passedOver } = guess;
  const formats = guess.formats.map(
    ({ format, place, documents }) =>
      `${format}${place && `, with ${what} read from ${inCode(place)}`} in ${plural(documents, "document")}`,
  );
  const name = nameKeys.length ? someNames(nameKeys) : "The name of each file or key";
  return [
    ...factIf("Format", formats.join("; ")),
    ...factIf(
      "Named by",
      nameKeys.length || dropped ? name + (dropped ? `, without ${dropped}` : "") : "",
    ),
    ...factIf("Columns", someNames(guessedColumns)),
    ...factIf("Passed over", someNames(passedOver)),
  ];
}

export const describeValue = ({ value, readAs }: SampleValue) =>
  readAs ? `${value}, read as ${readAs}` : value;
