//! Players' records: results, statistics, and merging two players.

use jiff::civil::Date;
use jiff::tz::Offset;
use ninefold_proto::v1;
use ninefold_store::{GameResult, LostCursor, PlayerId, ResultCursor, StatsQuery};

use super::Api;
use super::turns::Queue;
use crate::error::{Error, Reason, Result};
use crate::wire::paging::{self, PageTokens};
use crate::wire::{read, records};

impl Api {
    pub(super) async fn list_results(
        &self,
        request: v1::ListResultsRequest,
    ) -> Result<v1::ListResultsResponse> {
        let player: Option<PlayerId> = read::optional("player_id", &request.player_id)?;
        let size = paging::size(request.page_size, 100, 1000)?;
        let tokens = PageTokens::of(("results", &request.player_id));
        let after: ResultCursor = tokens.read(&request.page_token)?.unwrap_or_default();
        let (results, next_page_token) = if let Some(player) = player {
            let mut results = self.store.results(&player, &after, size + 1).await?;
            let token = tokens.cut(&mut results, size, GameResult::cursor);
            (results, token)
        } else {
            let results = self.store.feed(&after, size).await?.map_err(|LostCursor| {
                let cause = "the feed cannot go on from it without skipping results, as the database \
                             has lost writes or is another one; start again with no token, and skip \
                             the ids that you have";
                Error::new(Reason::FeedTokenLost, cause).at("page_token")
            })?;
            // The feed has no last page.
            let token = tokens.write(results.last().map_or(after, GameResult::cursor));
            (results, token)
        };
        Ok(v1::ListResultsResponse {
            results: results.iter().map(records::result).collect(),
            next_page_token,
        })
    }

    pub(super) async fn get_player_stats(
        &self,
        request: v1::GetPlayerStatsRequest,
    ) -> Result<v1::GetPlayerStatsResponse> {
        let (player, store) = (&read::player(&request.player_id)?, &self.store);
        let today = match request.today.as_str() {
            "" => Offset::UTC.to_datetime(store.now()).date(),
            text => read::date("today", text)?,
        };
        let day: Date = match request.month.as_str() {
            "" => today,
            text => read::date("month", &format!("{text}-01")).map_err(|_| {
                Error::invalid("month", "it must be a month of the calendar, as YYYY-MM")
            })?,
        };
        // This reads all of a player's results, so a player gets one at a time.
        let _turn = self.turns.take(player, Queue::Play).await;
        let month = day.first_of_month()..=day.last_of_month();
        let query = StatsQuery { today, month, counts_late_wins: request.count_late_wins };
        Ok(records::stats(&store.stats(player, query).await?))
    }

    pub(super) async fn merge_players(
        &self,
        request: v1::MergePlayersRequest,
    ) -> Result<v1::MergePlayersResponse> {
        let guest: PlayerId = read::required("from_player_id", &request.from_player_id)?;
        let player = read::player(&request.player_id)?;
        if guest == player {
            return Err(Error::invalid("from_player_id", "it is the same as player_id"));
        }
        self.for_players(&[&guest, &player], || async {
            Ok(self.store.merge_players(&guest, &player).await?)
        })
        .await?;
        Ok(v1::MergePlayersResponse {})
    }
}
