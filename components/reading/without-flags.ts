/** A message names the command line's flag for a pick. A page has a control for it instead. */
export const withoutFlags = (message: string | null) => message?.replace(/ \(--[a-z-]+\)/g, "");
