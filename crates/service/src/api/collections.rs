//! Collections, for editors and for players.

use std::collections::HashMap;

use ninefold_core::{Grade, Puzzle};
use ninefold_proto::v1;
use ninefold_store::{
    CollectionEdit, CollectionName, NewPuzzle, Placement, PlayerId, PoolRefusal, Store,
};

use super::Api;
use crate::error::{Error, Reason, Result};
use crate::wire::paging::{self, PageTokens};
use crate::wire::{read, records, write};

impl Api {
    pub(super) async fn put_collection(
        &self,
        request: v1::PutCollectionRequest,
    ) -> Result<v1::PutCollectionResponse> {
        let name: CollectionName = read::required("name", &request.name)?;
        let (field, count) = match (request.puzzles.len(), request.puzzle_ids.is_empty()) {
            (0, false) => ("puzzle_ids", 1),
            (count, true) => ("puzzles", count),
            _ => return Err(Error::invalid("puzzle_ids", "they take the place of puzzles")),
        };
        if !(1..=Store::MAX_AT_ONCE).contains(&count) {
            let cause = format!("there must be 1 to {}, not {count}", Store::MAX_AT_ONCE);
            return Err(Error::invalid(field, cause));
        }
        self.store.refresh().await?;
        let mut ids =
            read::each(field, &request.puzzle_ids, Store::MAX_IN_COLLECTION, |field, id| {
                let known = id.parse().ok().filter(|&id| self.store.pool().get(id).is_some());
                let cause = "the pool has no puzzle with this id";
                known.ok_or_else(|| Error::new(Reason::PuzzleNotFound, cause).at(field))
            })?;
        let mut puzzles = Vec::new();
        // One at a time, so that a caller who gives up frees the thread.
        for (index, puzzle) in request.puzzles.into_iter().enumerate() {
            let graded = self.grading(&name, move || read::new_puzzle(&puzzle), for_the_pool).await;
            puzzles.push(graded.map_err(|error| error.within(&format!("puzzles[{index}]")))?);
        }
        ids.extend(puzzles.iter().map(|puzzle| puzzle.id()));
        let placement = if request.replace { Placement::Replace } else { Placement::Append };
        let edit = CollectionEdit { ids: &ids, puzzles: &puzzles, placement };
        let collected =
            self.store.collect(&name, edit).await?.map_err(|refusal| match refusal {
                PoolRefusal::IsDaily(index, _) => {
                    Error::invalid(&format!("{field}[{index}]"), refusal)
                }
                _ => Error::invalid(field, refusal),
            })?;
        let (added, size) = (collected.added.len(), collected.size);
        tracing::info!(collection = ?request.name, added, size, "changed a collection");
        let mut entries = Vec::from_iter(ids.iter().filter_map(|&id| self.store.pool().get(id)));
        let retired = entries.iter().filter(|entry| entry.retired);
        let retired_ids = retired.map(|entry| entry.id.to_string()).collect();
        entries.truncate(puzzles.len());
        Ok(v1::PutCollectionResponse {
            puzzles: self.render(&name, entries, false).await?,
            shelved_ids: collected.shelved.iter().map(ToString::to_string).collect(),
            size: write::count(size),
            retired_ids,
        })
    }

    pub(super) async fn delete_collection(
        &self,
        request: v1::DeleteCollectionRequest,
    ) -> Result<v1::DeleteCollectionResponse> {
        let name: CollectionName = read::required("name", &request.name)?;
        let edit = CollectionEdit { ids: &[], puzzles: &[], placement: Placement::Replace };
        self.store.collect(&name, edit).await?.map_err(Error::internal)?;
        tracing::info!(collection = ?request.name, "deleted a collection");
        Ok(v1::DeleteCollectionResponse {})
    }

    pub(super) async fn list_collections(
        &self,
        request: v1::ListCollectionsRequest,
    ) -> Result<v1::ListCollectionsResponse> {
        let (size, tokens) =
            (paging::size(request.page_size, 100, 100)?, PageTokens::of("collections"));
        let after: Option<CollectionName> = tokens.read(&request.page_token)?;
        let mut found = self.store.collections(after.as_ref(), size + 1).await?;
        let next_page_token = tokens.cut(&mut found, size, |(name, _)| name.clone());
        let collection = |(name, size): (CollectionName, _)| v1::Collection {
            name: name.to_string(),
            size: write::count(size),
        };
        let collections = found.into_iter().map(collection).collect();
        Ok(v1::ListCollectionsResponse { collections, next_page_token })
    }

    pub(super) async fn list_collection(
        &self,
        request: v1::ListCollectionRequest,
    ) -> Result<v1::ListCollectionResponse> {
        let name: CollectionName = read::required("name", &request.name)?;
        let player: Option<PlayerId> = read::optional("player_id", &request.player_id)?;
        let size = paging::size(request.page_size, 100, 1000)?;
        let tokens = PageTokens::of(("collection", &request.name));
        let start = tokens.read(&request.page_token)?.unwrap_or(0);
        let mut members = self.store.collection(&name, start, size + 1).await?;
        // The list may have become shorter since the last page.
        if members.is_empty() && self.store.collection(&name, 0, 1).await?.is_empty() {
            let cause = "there is no collection of this name";
            return Err(Error::new(Reason::CollectionNotFound, cause).at("name"));
        }
        let next_page_token = tokens.cut(&mut members, size, |(position, _)| position + 1);
        let (positions, entries): (Vec<_>, Vec<_>) =
            members.into_iter().filter(|(_, entry)| !entry.retired).unzip();
        let mut progress = Vec::new();
        if let (Some(player), Some(&last)) = (&player, positions.last()) {
            let started = self.store.progress_in(player, &name, start..=last).await?;
            let started: HashMap<_, _> = started.iter().map(|one| (one.0.puzzle, one)).collect();
            progress.extend(entries.iter().map(|entry| match started.get(&entry.id) {
                Some(one) => records::progress(one),
                None => {
                    v1::PuzzleProgress { puzzle_id: entry.id.to_string(), ..Default::default() }
                }
            }));
        }
        Ok(v1::ListCollectionResponse {
            puzzles: self.render(&name, entries, request.include_solution).await?,
            numbers: positions.into_iter().map(|position| write::count(position + 1)).collect(),
            progress,
            next_page_token,
        })
    }
}

/// Whatever the pool hands out must have a grade, and hints to the end.
fn for_the_pool(graded: Result<(Grade, Puzzle)>) -> Result<NewPuzzle> {
    let (grade, puzzle) = graded?;
    match grade.beyond {
        Some(limit) => Err(Error::invalid("givens", format!("the puzzle is {limit}"))),
        None => Ok(NewPuzzle::new(&puzzle, grade)),
    }
}
