//! The dailies as an editor sees and chooses them.

use jiff::ToSpan;
use jiff::civil::Date;
use ninefold_core::{Grade, Level};
use ninefold_proto::v1;
use ninefold_proto::v1::set_daily_request::Source;
use ninefold_store::{NewPuzzle, PoolPuzzle, PoolRefusal, latest_date_begun};
use ninefold_wire::Numbered;

use super::Api;
use super::puzzles::puzzle_not_found;
use crate::error::{Error, Reason, Result};
use crate::wire::paging::{self, PageTokens};
use crate::wire::{read, write};

/// A daily may be chosen this long before its date.
const YEARS_AHEAD: i16 = 10;

impl Api {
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
                let grade = Some(entry.grade).filter(Grade::is_practical);
                let prepare = move || {
                    let puzzle = entry.puzzle()?;
                    Ok(grade.map(|grade| NewPuzzle::new(&puzzle, grade)))
                };
                ("puzzle_id", self.analysis_workers.run(id, prepare).await?)
            }
            Some(Source::Puzzle(puzzle)) => {
                let prepare = move || {
                    let puzzle =
                        read::new_puzzle(&puzzle).map_err(|error| error.within("puzzle"))?;
                    Ok(puzzle.practical_grade().map(|grade| NewPuzzle::new(&puzzle, grade)))
                };
                ("puzzle", self.analysis_workers.run(date, prepare).await?)
            }
            _ => return Err(Error::invalid("puzzle_id", "it or puzzle is required")),
        };
        let cause = "no player could finish it, since it needs more than dynamic forcing chains";
        let puzzle = puzzle.ok_or_else(|| Error::invalid(field, cause))?;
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
        let chosen =
            self.store.set_daily(&puzzle, date).await?.map_err(|refusal| match refusal {
                PoolRefusal::HasBegun(_) => Error::new(Reason::DailyHasBegun, refusal).at("date"),
                _ => Error::invalid(field, refusal),
            })?;
        tracing::info!(%date, %shelf, puzzle = %puzzle.id(), "chose a daily");
        let entry = self.store.find(puzzle.id()).await?.ok_or_else(puzzle_not_found)?;
        let daily = v1::ComingDaily {
            daily: Some(write::daily(shelf, date)),
            puzzle: Some(write::puzzle(&entry, false)?),
        };
        Ok(v1::SetDailyResponse {
            daily: Some(daily),
            was_shelved: chosen.was_shelved,
            displaced_puzzle_id: chosen.displaced.map(|id| id.to_string()).unwrap_or_default(),
            vacated_daily: chosen.vacated.map(|date| write::daily(shelf, date)),
        })
    }

    pub(super) async fn list_dailies(
        &self,
        request: v1::ListDailiesRequest,
    ) -> Result<v1::ListDailiesResponse> {
        let shelves = read::shelves(request.variant, request.level)?;
        let size = paging::size(request.page_size, 100, 1000)?;
        let date =
            |field, text: &str| (!text.is_empty()).then(|| read::date(field, text)).transpose();
        let (start, end) =
            (date("start_date", &request.start_date)?, date("end_date", &request.end_date)?);
        let dates = match (start, end) {
            (None, None) => latest_date_begun(self.store.now()).saturating_add(1.day())..=Date::MAX,
            _ => start.unwrap_or(Date::MIN)..=end.unwrap_or(Date::MAX),
        };
        if dates.is_empty() {
            return Err(Error::invalid("end_date", "it is before start_date"));
        }
        let tokens = PageTokens::of(("dailies", request.variant, request.level));
        // Such text sorts by date and then by level.
        let key = |entry: &PoolPuzzle| {
            format!("{}/{}", entry.date.unwrap_or_default(), entry.grade.level as u8)
        };
        let after: String = tokens.read(&request.page_token)?.unwrap_or_default();
        self.store.refresh().await?;
        let mut entries = Vec::new();
        for shelf in shelves {
            let pool = self.store.pool();
            let wanted = pool.dailies(shelf).dates().filter(|date| dates.contains(date));
            let wanted = wanted.filter_map(|date| pool.daily(shelf, date));
            entries.extend(wanted.filter(|entry| key(entry) > after).take(size as usize + 1));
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
