export { listCatalog } from "./catalog";
export { countPictures, fitFile, readPageTexts } from "./files";
export { digestSchemas, quoteSetups } from "./quote";
export { layOutAnswers } from "./side-by-side";
