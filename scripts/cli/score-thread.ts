import { runThread } from "./load-score";

await runThread();
