import { Link } from "@/components/ui/link";
import { MIN_SYSTEMS_TO_NAME } from "@/lib/leaderboard/overview/answers";
import { MIN_PUBLISHERS } from "@/lib/leaderboard/overview/rivals-beaten";
import { MIN_DOCUMENTS_TO_NAME } from "@/lib/leaderboard/scores/catalog";

export const AcrossBenchmarks = () => (
  <>
    <p>
      Each benchmark scores by its own rules, so <Link href="/overview">the overview</Link> never
      averages scores. It orders products by the share of their rivals that they beat.
    </p>
    <ul>
      <li>
        A product is a group of configurations, such as one model at two levels of reasoning. Its
        best ranked one stands for it on each benchmark, unless that was tuned on the test set.
      </li>
      <li>
        There it beats (N − rank) / (N − 1) of its rivals, where N is the number of ranked entries.
        Third of 11 beats 80%.
      </li>
      <li>Benchmarks that its own maker publishes are shown, and are not counted.</li>
      <li>
        The rest are averaged for each publisher, and then over the publishers, so two benchmarks
        give a company no more say than one. It takes {MIN_PUBLISHERS} publishers to have a figure.
      </li>
      <li>
        Where a benchmark’s authors follow other rules than this site, a product counts by their
        table. Only one that they do not list counts by the runs scored here.
      </li>
    </ul>
    <p>
      The figure is rough. Publishers choose whom to test, so some fields are stronger than others,
      and a product’s version may differ between benchmarks. A narrow win counts as much as a wide
      one.
    </p>
    <p>
      Each card answers from the benchmark that has the most documents for its question. It names a
      winner only among at least {MIN_SYSTEMS_TO_NAME} entries that attempted all of at least{" "}
      {MIN_DOCUMENTS_TO_NAME} documents. An upload never joins a known product by its name: only an
      admin can group it.
    </p>
  </>
);
