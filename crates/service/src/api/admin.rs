//! Upkeep of the pool.

use jiff::Timestamp;
use ninefold_core::{Level, PuzzleId};
use ninefold_proto::v1;
use ninefold_store::{PoolCache, PoolPuzzle, ShelfId};
use ninefold_wire::Numbered;

use super::Api;
use super::puzzles::puzzle_not_found;
use crate::error::Result;
use crate::wire::paging::{self, PageTokens};
use crate::wire::{read, write};

impl Api {
    pub(super) async fn get_pool_status(
        &self,
        request: v1::GetPoolStatusRequest,
    ) -> Result<v1::GetPoolStatusResponse> {
        let variant = read::variant(request.variant)?;
        self.store.refresh().await?;
        let pool = self.store.pool();
        Ok(v1::GetPoolStatusResponse {
            shelves: ShelfId::of(variant).map(|id| shelf(&pool, id, self.store.now())).collect(),
            target: pool.plan().map_or(0, |plan| write::count(plan.target_of(variant))),
            cap: pool.plan().map_or(0, |plan| write::count(plan.cap_of(variant))),
            stocked_variants: pool
                .plan()
                .iter()
                .flat_map(|plan| plan.variants.iter())
                .map(Numbered::number)
                .collect(),
        })
    }

    pub(super) async fn list_puzzles(
        &self,
        request: v1::ListPuzzlesRequest,
    ) -> Result<v1::ListPuzzlesResponse> {
        let variant = read::variant(request.variant)?;
        let shelves = read::shelves(request.variant, request.level)?;
        let size = paging::size(request.page_size, 100, 1000)?;
        let tokens =
            PageTokens::of(("puzzles", variant.name(), request.level, request.include_retired));
        let after: Option<PuzzleId> = tokens.read(&request.page_token)?;
        self.store.refresh().await?;
        let mut entries: Vec<PoolPuzzle> = {
            let pool = self.store.pool();
            shelved_after(&pool, after, &shelves)
                .filter(|entry| request.include_retired || !entry.retired)
                .take(size as usize + 1)
                .collect()
        };
        let next_page_token = tokens.cut(&mut entries, size, |entry| entry.id);
        let retired = entries.iter().filter(|entry| entry.retired);
        let retired_ids = retired.map(|entry| entry.id.to_string()).collect();
        let puzzles = self.render("listing", entries, request.include_solution).await?;
        Ok(v1::ListPuzzlesResponse { puzzles, retired_ids, next_page_token })
    }

    pub(super) async fn retire_puzzle(
        &self,
        request: v1::RetirePuzzleRequest,
    ) -> Result<v1::RetirePuzzleResponse> {
        let id = read::id("puzzle_id", &request.puzzle_id, puzzle_not_found)?;
        let entry = self.store.retire(id).await?.ok_or_else(puzzle_not_found)?;
        tracing::info!(puzzle = %id, "retired a puzzle");
        Ok(v1::RetirePuzzleResponse {
            remains_daily: entry.date.map(|date| write::daily(entry.shelf(), date)),
        })
    }

    pub(super) async fn restore_puzzle(
        &self,
        request: v1::RestorePuzzleRequest,
    ) -> Result<v1::RestorePuzzleResponse> {
        let id = read::id("puzzle_id", &request.puzzle_id, puzzle_not_found)?;
        self.store.restore(id).await?.then_some(()).ok_or_else(puzzle_not_found)?;
        tracing::info!(puzzle = %id, "restored a puzzle");
        Ok(v1::RestorePuzzleResponse {})
    }
}

fn shelf(pool: &PoolCache, id: ShelfId, now: Timestamp) -> v1::Shelf {
    let shelf = pool.shelf(id);
    let counts = id.variant.techniques().iter().map(|technique| v1::TechniqueCount {
        technique: technique.number(),
        count: write::count(shelf.available(Some(technique))),
    });
    let last_daily = pool.dailies(id).last_before_gap(now);
    v1::Shelf {
        level: id.level.number(),
        available: write::count(shelf.available(None)),
        retired: write::count(shelf.retired()),
        techniques: counts.filter(|one| one.count > 0).collect(),
        dailies: write::count(pool.dailies(id).count() as u32),
        last_daily: last_daily.map(|date| date.to_string()).unwrap_or_default(),
    }
}

/// The shelves' puzzles that come after this one, by level and position.
fn shelved_after<'a>(
    pool: &'a PoolCache,
    after: Option<PuzzleId>,
    shelves: &'a [ShelfId],
) -> impl Iterator<Item = PoolPuzzle> {
    let (first, start) = match after.and_then(|id| pool.get(id)) {
        Some(PoolPuzzle { grade, position: Some(position), .. }) => (grade.level, position + 1),
        _ => (Level::Beginner, 0),
    };
    let later = shelves.iter().filter(move |shelf| shelf.level >= first);
    later.flat_map(move |&shelf| pool.from(shelf, if shelf.level == first { start } else { 0 }))
}
