// The entry point of a scoring process. No task touches the database.
import * as benchmarkTasks from "../benchmarks/tasks";
import * as citationTasks from "../citations/tasks";
import * as comparisonTasks from "../leaderboard/comparison/tasks";
import * as leaderboardTasks from "../leaderboard/tasks";
import * as ownBenchmarkTasks from "../own-benchmarks/tasks";
import * as submissionTasks from "../submissions/tasks";
import { serveTasks } from "../workers/serve-tasks";

serveTasks({
  ...benchmarkTasks,
  ...submissionTasks,
  ...ownBenchmarkTasks,
  ...leaderboardTasks,
  ...citationTasks,
  ...comparisonTasks,
});
