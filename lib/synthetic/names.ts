import type { Dice } from "./dice";

const words = (text: string) => text.split(" ");

// Every proper name is built on a word for something made up, so that none is taken for a real one.
const STEMS = words(
  "Fable Mock Sample Faux Figment Myth Phantom Riddle Whimsy Dummy Sham Mirage Yarn Spoof Decoy Fib",
);
const ENDINGS = words(
  "wick ford ton bury dale stead field brook worth gate croft mere haven ridge wood shire",
);
const GIVEN = words(
  "Ada Bram Cleo Dov Edda Finn Gita Hugo Ines Juno Kofi Lena Milo Noor Otto Pia Ravi Suki Teo Zoë",
);
const TRADES = words(
  "Metals Foods Freight Optics Textiles Robotics Paper Marine Chemical Timber Media Power Glass Labs",
);
const FORMS = words("Inc. LLC Ltd. Corp. Co. Group");
const STREETS = words("Street Avenue Road Lane Parkway Drive");
const COUNTRIES = words("Ruritania Freedonia Sylvania Graustark Lilliput Erewhon Laputa Utopia");

export const place = (dice: Dice) => dice.pick(STEMS) + dice.pick(ENDINGS);
export const person = (dice: Dice) => `${dice.pick(GIVEN)} ${place(dice)}`;
export const company = (dice: Dice, trade = dice.pick(TRADES)) =>
  `${place(dice)} ${trade} ${dice.pick(FORMS)}`;
export const country = (dice: Dice) => dice.pick(COUNTRIES);
export const phone = (dice: Dice) => dice.code("(555) 555-01##");
export const address = (dice: Dice) =>
  `${dice.whole(10, 9800)} ${place(dice)} ${dice.pick(STREETS)}, ${place(dice)}, ZZ ${dice.code("000##")}`;
