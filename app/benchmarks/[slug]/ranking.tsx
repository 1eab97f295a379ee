import type { ReactNode } from "react";
import type { PageContext } from "@/app/_lib/page";
import { BenchmarkHeader } from "@/components/benchmark/header";
import { BoardSwitch } from "@/components/board/board-switch";
import { BoardView } from "@/components/board/board-view";
import { BuyerPanel } from "@/components/board/buyer-panel";
import { Provenance } from "@/components/board/provenance";
import { DraftedNote } from "@/components/truth/drafted-note";
import { NextStep } from "@/components/truth/next-step";
import { readExtractionChoice } from "@/lib/advice/choice";
import { listBoards } from "@/lib/leaderboard/rankings/board-list";
import { policyOf } from "@/lib/accounts/policy";
import { truthStateOf } from "@/lib/truth/state";
import { loadBoard } from "./load";

/** A benchmark's ranking, at its own address or as the home page. */
export async function rankingPage(
  context: PageContext,
  home?: { title: string; notice: ReactNode },
) {
  const { props, header, ticked } = await loadBoard(context, home && "/");
  const { board } = props;
  const { viewer } = context;
  const own = policyOf(board.benchmark).scoresDrafts && (await truthStateOf(board.benchmark));
  if (own && !board.ranked.length && !board.slice.tags.length)
    return (
      <>
        <BenchmarkHeader {...header} tab="Ranking" />
        <NextStep viewer={viewer} state={own} />
      </>
    );
  return (
    <>
      {home?.notice}
      <BenchmarkHeader {...header} tab="Ranking" title={home?.title}>
        <Provenance board={board} isHome={!!home} />
      </BenchmarkHeader>
      {own ? (
        <NextStep viewer={viewer} state={own} />
      ) : (
        <DraftedNote viewer={viewer} benchmark={board.benchmark} />
      )}
      {!own && <BoardSwitch boards={await listBoards(viewer)} current={board.benchmark.slug} />}
      <BoardView {...props} ticked={ticked} />
      {board.standings === board.scored && board.ranked.some(({ valueF1 }) => valueF1 !== null) && (
        <BuyerPanel
          {...props}
          choice={await readExtractionChoice(viewer, board.benchmark.slug, props.query)}
        />
      )}
    </>
  );
}
