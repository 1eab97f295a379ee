import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { beforeAll, expect, test } from "vitest";
import { packagePath } from "../../runtime/package-root";
import { newDatabase } from "../../testing/database";
import { apiOf, cli, startSite, tryCli } from "../../testing/site";

const run = promisify(execFile);
const MANUAL = readFileSync(packagePath("docs", "building.md"), "utf8");
const ODD = "tax | <b>@ada";
const SCHEMA = {
  type: "object",
  properties: Object.fromEntries(["name", "city", ODD].map((key) => [key, { type: "string" }])),
};
// The odd field has a value in three documents of twelve.
const GOLD = Array.from({ length: 12 }, (_, at) => ({
  name: `name ${at}`,
  city: `city ${at}`,
  [ODD]: at < 3 ? `tax ${at}` : null,
}));
let folder, env, api, first;

function write(path, text) {
  mkdirSync(join(folder, path, ".."), { recursive: true });
  writeFileSync(join(folder, path), text);
  return join(folder, path);
}

const lines = (edit) =>
  GOLD.map((gold, at) => JSON.stringify({ id: `d${at}`, output: { ...gold, ...edit } })).join("\n");

const submit = (file, slug, ...flags) =>
  tryCli(
    env,
    "submit",
    file,
    "--url",
    env.EXTRACTBENCH_URL,
    "--benchmark",
    slug,
    "--system",
    "My system",
    ...flags,
  );

beforeAll(async () => {
  const database = await newDatabase();
  folder = database.folder;
  write("set/schema.json", JSON.stringify(SCHEMA));
  GOLD.forEach((gold, at) => {
    write(`set/documents/d${at}.txt`, JSON.stringify(gold));
    write(`set/gold/d${at}.json`, JSON.stringify(gold));
  });
  const site = await startSite(database.env);
  await cli(database.env, "import", join(folder, "set"), "--slug", "starter");
  await cli(database.env, "import", join(folder, "set"), "--slug", "blind", "--hidden");
  const token = await cli(database.env, "token", "--email", "ada@example.com");
  env = { EXTRACTBENCH_TOKEN: token, EXTRACTBENCH_URL: site.url };
  api = apiOf(site.url, token);
  first = await api.submit("starter", { system: "My system" }, lines({ city: "city 0" }));
  return () => site.stop().then(database.remove);
});

test("the manual's Python program and its CI step make, gate and publish a run", async () => {
  write("predict.py", /```python\n(.*?)```/s.exec(MANUAL)[1]);
  write(
    "my_system.py",
    "import json\ndef extract(file, schema):\n    return {key: json.loads(file)[key] for key in schema['properties']}\n",
  );
  symlinkSync(packagePath(), join(folder, "extractbench"));
  const summary = join(folder, "summary.md");
  const job = { GITHUB_SHA: "4f2a9c1", GITHUB_STEP_SUMMARY: summary, PUBLISH: "--publish" };
  const options = { cwd: folder, env: { ...process.env, ...env, ...job } };
  await run("python3", ["predict.py"], options);
  const step = /- run: >\n(.*?)```/s.exec(MANUAL)[1].replace(/\s+/g, " ");
  await expect(run("sh", ["-c", step], options)).rejects.toThrow(/stays private.*no pinned/);
  await run("sh", ["-c", step.replace("pinned", first.id)], options);
  expect(readFileSync(summary, "utf8")).toContain("| city | 8.3% | 100.0% | +91.7 | 11 | 0 |");
  const [newest] = (await api.json("/submissions")).submissions;
  expect(newest.commit).toBe("4f2a9c1");
  expect(newest.visibility).not.toBe("private");
});

test("a baseline that cannot be read is named as the file at fault", async () => {
  const files = [write("sound.jsonl", lines({})), "--baseline", write("empty.jsonl", "")];
  const { stderr } = await tryCli({}, "score", join(folder, "set"), ...files);
  expect(stderr).toContain("The baseline cannot be scored.");
});

test("score and submit give one verdict, and a regressed run stays private", async () => {
  const old = write("old.jsonl", lines({ city: "city 0" }));
  const wiped = write("wiped.jsonl", lines({ [ODD]: null }));
  const score = (flag) => tryCli({}, "score", join(folder, "set"), wiped, "--baseline", old, flag);
  const local = await score("--json");
  const { gate } = JSON.parse(local.stdout);
  expect(gate).toMatchObject({ fixed: 11, broken: 3, whole: { regressed: false } });
  expect(gate.fields[0]).toMatchObject({ field: ODD, fall: "wiped", regressed: true });
  const sent = await submit(wiped, "starter", "--baseline", first.id, "--publish", "--json");
  expect(JSON.parse(sent.stdout)).toMatchObject({ gate, visibility: "private" });
  expect([local.status, sent.status]).toEqual([1, 1]);
  expect((await score("--markdown")).stdout).toContain(
    "| tax \\| \\<b\\>@\u2060ada | 100.0% | 0.0% |",
  );
});

test("hidden answers give only the rounded whole", async () => {
  const { id } = await api.submit("blind", { system: "My system" }, lines({}));
  const wiped = write("blind.jsonl", lines({ [ODD]: null }));
  const { status, stdout } = await submit(wiped, "blind", "--baseline", id, "--json");
  expect(status).toBe(0);
  expect(JSON.parse(stdout).gate).toMatchObject({
    whole: { before: 1, after: 0.95, p: 1 },
    fields: null,
    broken: null,
    lostDocuments: null,
  });
  expect((await submit(wiped, "starter", "--baseline", id)).stderr).toContain("a run on blind");
});

test("submit --repeats checks the mean against --min-f1, and publishes the runs together", async () => {
  const best = write("repeat.1.jsonl", lines({ city: "wrong" }));
  const worst = write("repeat.2.jsonl", lines({ city: "wrong", name: "wrong" }));
  const send = (...flags) =>
    submit(best, "starter", worst, "--repeats", "--publish", "--json", ...flags);
  const unreadable = await send(write("repeat.3.jsonl", "garbage"));
  expect(unreadable.stderr).toContain("repeat.3.jsonl");
  expect(unreadable.stderr).not.toContain("Sent run");
  const refused = await send("--min-f1", "0.5");
  expect(refused.stderr).toContain("below --min-f1");
  const { visibility, summary, repeats } = JSON.parse(refused.stdout);
  expect(visibility).toBe("private");
  expect(summary.valueF1).toBeCloseTo(13 / 24, 12);
  expect(repeats.mean.valueF1).toBeCloseTo((13 / 24 + 1 / 12) / 2, 12);
  expect(JSON.parse((await send()).stdout)).toMatchObject({
    visibility: "public",
    repeats: { mean: { repeats: 2 } },
  });
});
