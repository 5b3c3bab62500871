//! Repairs to players' statistics.

use std::collections::HashMap;

use ninefold_proto::v1;
use ninefold_store::{CannotAdjust, NewAdjustment, latest_date_begun, retry_conflicts};

use super::Api;
use super::receipts::request_id;
use crate::error::{Error, Reason, Result};
use crate::wire::{adjustments, read, write};

const MAX_ADJUSTMENTS: usize = 1000;

impl Api {
    pub(super) async fn adjust_players(
        &self,
        request: v1::AdjustPlayersRequest,
    ) -> Result<v1::AdjustPlayersResponse> {
        let (id, latest) = (request_id(&request.request_id)?, latest_date_begun(self.store.now()));
        if request.adjustments.is_empty() {
            return Err(Error::required("adjustments"));
        }
        // A call can have half a million dates.
        let check = move || {
            read::each("adjustments", &request.adjustments, MAX_ADJUSTMENTS, |field, given| {
                let both =
                    || Ok((read::player(&given.player_id)?, adjustments::read(given, latest)?));
                both().map_err(|error: Error| error.at(field))
            })
        };
        let (mut all, mut counts) = (Vec::new(), HashMap::new());
        for (player, mut adjustment) in self.analysis_workers.run("adjustments", check).await? {
            let mut number = 0;
            if adjustment.request.is_none() {
                number = *counts.entry(player.clone()).and_modify(|count| *count += 1).or_insert(0);
                adjustment.request = id.clone();
            }
            all.push(NewAdjustment { player, number, adjustment });
        }
        let adjust = || async { self.store.adjust(&all).await?.map_err(refused) };
        let added = retry_conflicts(Error::is_conflict, adjust).await?;
        tracing::info!(added, "adjusted players");
        Ok(v1::AdjustPlayersResponse { added: write::count(added as u32) })
    }

    pub(super) async fn list_adjustments(
        &self,
        request: v1::ListAdjustmentsRequest,
    ) -> Result<v1::ListAdjustmentsResponse> {
        let player = read::player(&request.player_id)?;
        let kept = self.store.adjustments(&player).await?;
        let adjustments = kept.iter().map(|one| adjustments::write(&player, one)).collect();
        Ok(v1::ListAdjustmentsResponse { adjustments })
    }
}

fn refused((index, refusal): (usize, CannotAdjust)) -> Error {
    let error = match refusal {
        CannotAdjust::Reused => Error::new(Reason::RequestIdReused, refusal).at("request_id"),
        CannotAdjust::NoSuchResult(_) => Error::invalid("void_result_ids", refusal),
        CannotAdjust::Full => Error::new(Reason::InvalidField, refusal),
    };
    error.at(&format!("adjustments[{index}]"))
}
