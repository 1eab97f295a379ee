/** The kinds of system that a board tells apart by colour, with the categories that mean each. */
export const KINDS = {
  api: {
    label: "Extraction API",
    categories: /^(llamaextract|(speciali[sz]ed |extraction )?apis?)$/i,
  },
  agent: { label: "Coding agent", categories: /^(coding )?agents?$/i },
  model: { label: "Vision model", categories: /^(commercial )?(vlms?|llms?|(vision )?models?)$/i },
  open: {
    label: "Self-hosted model",
    categories: /^(oss|open[- ](source|weights?|models?)|self-hosted( models?)?)$/i,
  },
  other: { label: "Other", categories: /^/ },
};

export type Kind = keyof typeof KINDS;
export const KIND_NAMES = Object.keys(KINDS) as Kind[];

export const kindOf = (category: string): Kind =>
  KIND_NAMES.find((kind) => KINDS[kind].categories.test(category))!;

/** A category in the site's own words, if it is of a known kind. */
export function kindName(category: string): string {
  const kind = kindOf(category);
  return kind === "other" ? category : KINDS[kind].label;
}
