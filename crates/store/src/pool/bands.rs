//! A shelf's available puzzles by the time that a typical player takes, for draws by length.

use roaring::RoaringBitmap;

use crate::time_model::ShelfPart;

/// A step of about 5% in time, from one second to four days.
pub(crate) type Band = u8;

/// In a factor of e.
const BANDS_PER_UNIT: f64 = 20.0;

pub(crate) fn band_of(seconds: f64) -> Band {
    (seconds.ln() * BANDS_PER_UNIT).round() as Band
}

pub(crate) fn seconds_in(band: Band) -> f64 {
    (f64::from(band) / BANDS_PER_UNIT).exp()
}

#[derive(Debug, Default)]
pub(crate) struct Bands {
    by_position: Vec<Option<Band>>,
    by_band: Vec<RoaringBitmap>,
    /// The shelf's part when all of its puzzles were last placed.
    pub(super) placed_by: ShelfPart,
}

impl Bands {
    /// `None` if it has no puzzle.
    pub(crate) fn positions(&self, band: Band) -> Option<&RoaringBitmap> {
        self.by_band.get(usize::from(band)).filter(|positions| !positions.is_empty())
    }

    /// Whether the shelf has changed by half a band since.
    pub(super) fn are_stale(&self, now: &ShelfPart) -> bool {
        let then = &self.placed_by;
        let change = (now.time.value - then.time.value).abs() + (now.crowd - then.crowd).abs();
        change * BANDS_PER_UNIT > 0.5
    }

    /// A puzzle that is not available has no band.
    pub(super) fn put(&mut self, position: u32, band: Option<Band>) {
        self.by_position.resize(self.by_position.len().max(position as usize + 1), None);
        let old = std::mem::replace(&mut self.by_position[position as usize], band);
        if old == band {
            return;
        }
        if let Some(old) = old {
            self.by_band[usize::from(old)].remove(position);
        }
        if let Some(band) = band.map(usize::from) {
            self.by_band.resize_with(self.by_band.len().max(band + 1), RoaringBitmap::new);
            self.by_band[band].insert(position);
        }
    }
}
