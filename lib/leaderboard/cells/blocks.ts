/** The key of the form. No list has it, since theirs end in brackets. */
export const FORM = "fields";

/** Rows are sent in blocks of so many. The form's are its fields. */
export const blockOf = (table: string) => (table === FORM ? 300 : 50);
