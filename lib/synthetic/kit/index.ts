export { boxes, checkboxes, pairs, type Entry, type Option } from "./form";
export { plat } from "./plat";
export { banner, heading, letterhead, masthead, paragraph } from "./prose";
export type { Sheet } from "./sheet";
export { centre, left, pivot, right, table, Table, under } from "./table";
