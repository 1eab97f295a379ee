// The entry point of a scoring process. No task touches the database.
import * as adviceTasks from "../advice/tasks";
import * as benchmarkTasks from "../benchmarks/tasks";
import * as changeTasks from "../changes/tasks";
import * as citationTasks from "../citations/tasks";
import * as comparisonTasks from "../leaderboard/comparisons/tasks";
import * as cellTasks from "../leaderboard/cells/tasks";
import * as confidenceTasks from "../leaderboard/confidence/tasks";
import * as mistakeTasks from "../leaderboard/faults/tasks";
import * as pictureTasks from "../publication/pictures/tasks";
import * as paidRunTasks from "../paid-runs/tasks";
import * as submissionTasks from "../submissions/tasks";
import * as truthTasks from "../truth/tasks";
import { serveTasks } from "../workers/serve-tasks";

serveTasks({
  ...benchmarkTasks,
  ...submissionTasks,
  ...paidRunTasks,
  ...changeTasks,
  ...truthTasks,
  ...cellTasks,
  ...confidenceTasks,
  ...mistakeTasks,
  ...adviceTasks,
  ...citationTasks,
  ...comparisonTasks,
  ...pictureTasks,
});
