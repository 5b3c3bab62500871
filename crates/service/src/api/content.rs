//! A studio's own content: collections, and the dailies that an editor chooses.

use jiff::ToSpan;
use ninefold_core::Level;
use ninefold_proto::v1;
use ninefold_proto::v1::set_daily_request::Source;
use ninefold_store::{CollectionName, NewPuzzle, PoolPuzzle, Refusal, Store, latest_date_begun};
use ninefold_wire::Numbered;

use super::Api;
use super::puzzles::puzzle_not_found;
use crate::error::{Error, Reason, Result};
use crate::wire::paging::{self, PageTokens};
use crate::wire::{read, write};

/// A daily may be chosen this long before its date.
const YEARS_AHEAD: i16 = 10;

impl Api {
    pub(super) async fn put_collection(
        &self,
        request: v1::PutCollectionRequest,
    ) -> Result<v1::PutCollectionResponse> {
        let name: CollectionName = read::required("name", &request.name)?;
        if !(1..=Store::MAX_AT_ONCE).contains(&request.puzzles.len()) {
            let cause =
                format!("there must be 1 to {}, not {}", Store::MAX_AT_ONCE, request.puzzles.len());
            return Err(Error::invalid("puzzles", cause));
        }
        let mut puzzles = Vec::new();
        // One at a time, so that a caller who gives up frees the thread.
        for (index, puzzle) in request.puzzles.into_iter().enumerate() {
            let graded = self.analysis_workers.run(&name, move || graded(&puzzle)).await;
            puzzles.push(graded.map_err(|error| error.within(&format!("puzzles[{index}]")))?);
        }
        let collected =
            self.store.collect(&name, &puzzles).await?.map_err(|refusal| match refusal {
                Refusal::IsDaily(index, _) => Error::invalid(&format!("puzzles[{index}]"), refusal),
                _ => Error::invalid("puzzles", refusal),
            })?;
        tracing::info!(added = collected.added.len(), "put puzzles in a collection");
        let entries =
            puzzles.iter().filter_map(|puzzle| self.store.pool().get(puzzle.id())).collect();
        Ok(v1::PutCollectionResponse {
            puzzles: self.render(&name, entries, false).await?,
            shelved_ids: collected.shelved.iter().map(ToString::to_string).collect(),
            size: write::count(collected.size),
        })
    }

    pub(super) async fn list_collection(
        &self,
        request: v1::ListCollectionRequest,
    ) -> Result<v1::ListCollectionResponse> {
        let name: CollectionName = read::required("name", &request.name)?;
        let size = paging::size(request.page_size, 100, 1000)?;
        let tokens = PageTokens::of(("collection", &request.name));
        let start = tokens.read(&request.page_token)?.unwrap_or(0);
        let mut members = self.store.collection(&name, start, size + 1).await?;
        if members.is_empty() {
            return Err(Error::new(
                Reason::CollectionNotFound,
                "there is no collection of this name",
            )
            .at("name"));
        }
        let next_page_token = tokens.cut(&mut members, size, |(position, _)| position + 1);
        let entries =
            members.into_iter().map(|(_, entry)| entry).filter(|entry| !entry.retired).collect();
        Ok(v1::ListCollectionResponse {
            puzzles: self.render(&name, entries, request.include_solution).await?,
            next_page_token,
        })
    }

    pub(super) async fn set_daily(
        &self,
        request: v1::SetDailyRequest,
    ) -> Result<v1::SetDailyResponse> {
        let date = read::date("date", &request.date)?;
        if date > latest_date_begun(self.store.now()).saturating_add(YEARS_AHEAD.years()) {
            return Err(Error::invalid(
                "date",
                format!("it is more than {YEARS_AHEAD} years ahead"),
            ));
        }
        let (field, puzzle) = match request.source {
            Some(Source::PuzzleId(id)) => {
                let id = read::id("puzzle_id", &id, puzzle_not_found)?;
                let entry = self.store.find(id).await?.ok_or_else(puzzle_not_found)?;
                (
                    "puzzle_id",
                    self.analysis_workers
                        .run(id, move || Ok(NewPuzzle::new(&entry.puzzle()?, entry.grade)))
                        .await?,
                )
            }
            Some(Source::Puzzle(puzzle)) => {
                let graded = self.analysis_workers.run(date, move || graded(&puzzle)).await;
                ("puzzle", graded.map_err(|error| error.within("puzzle"))?)
            }
            _ => return Err(Error::invalid("puzzle_id", "it or puzzle is required")),
        };
        let shelf = puzzle.shelf();
        shelf.variant.check_level(shelf.level).map_err(|cause| Error::invalid(field, cause))?;
        if let Some(level) =
            Level::optional("level", request.level)?.filter(|&level| level != shelf.level)
        {
            return Err(Error::invalid(
                "level",
                format!("the puzzle is {}, not {level}", shelf.level),
            ));
        }
        let was_shelved =
            self.store.set_daily(&puzzle, date).await?.map_err(|refusal| match refusal {
                Refusal::HasBegun(_) => Error::new(Reason::DailyHasBegun, refusal).at("date"),
                _ => Error::invalid(field, refusal),
            })?;
        tracing::info!(%date, %shelf, puzzle = %puzzle.id(), "chose a daily");
        let entry = self.store.find(puzzle.id()).await?.ok_or_else(puzzle_not_found)?;
        let daily = v1::ComingDaily {
            daily: Some(write::daily(shelf, date)),
            puzzle: Some(write::puzzle(&entry, false)?),
        };
        Ok(v1::SetDailyResponse { daily: Some(daily), was_shelved })
    }

    pub(super) async fn list_dailies(
        &self,
        request: v1::ListDailiesRequest,
    ) -> Result<v1::ListDailiesResponse> {
        let shelves = read::shelves(request.variant, request.level)?;
        let size = paging::size(request.page_size, 100, 1000)?;
        let tokens = PageTokens::of(("dailies", request.variant, request.level));
        // Such text sorts by date and then by level.
        let key = |entry: &PoolPuzzle| {
            format!("{}/{}", entry.date.unwrap_or_default(), entry.grade.level as u8)
        };
        let after: String = tokens.read(&request.page_token)?.unwrap_or_default();
        self.store.refresh().await?;
        let mut entries = Vec::new();
        for shelf in shelves {
            let (pool, begun) = (self.store.pool(), latest_date_begun(self.store.now()));
            let coming = pool.dailies(shelf).dates().filter(|&date| date > begun);
            entries.extend(
                coming
                    .filter_map(|date| pool.daily(shelf, date))
                    .filter(|entry| key(entry) > after),
            );
        }
        entries.sort_by_cached_key(key);
        let next_page_token = tokens.cut(&mut entries, size, key);
        let names: Vec<_> =
            entries.iter().map(|entry| Some(write::daily(entry.shelf(), entry.date?))).collect();
        let puzzles = self.render("listing", entries, request.include_solution).await?;
        let dailies = names
            .into_iter()
            .zip(puzzles)
            .map(|(daily, puzzle)| v1::ComingDaily { daily, puzzle: Some(puzzle) });
        Ok(v1::ListDailiesResponse { dailies: dailies.collect(), next_page_token })
    }
}

/// Whatever the pool hands out must have a grade, and hints to the end.
fn graded(puzzle: &v1::NewPuzzle) -> Result<NewPuzzle> {
    let (layout, givens) =
        read::outside(puzzle.variant, &puzzle.givens, &puzzle.regions, &puzzle.cages)?;
    let puzzle = read::playable(layout, givens)?;
    let grade = puzzle.grade();
    match grade.beyond {
        Some(limit) => Err(Error::invalid("givens", format!("the puzzle is {limit}"))),
        None => Ok(NewPuzzle::new(&puzzle, grade)),
    }
}
