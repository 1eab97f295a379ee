/** Which of a benchmark's pages is in view. */
export type Tab =
  | ("Ranking" | "Choose" | "Breakdown" | "Documents" | "About" | "Submit" | "Manage")
  | ("Fields" | "Mistakes" | "Outputs" | "Ground truth" | "Rules");
