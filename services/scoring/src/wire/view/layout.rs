//! What a screen needs to draw a discipline.

use boliche_proto::scoring::v1::{Layout, Pin};

use crate::{
    NextBall, Rules,
    rules::{FRAMES, MAX_FRAME_BALLS},
};

pub(super) fn layout(rules: Rules) -> Layout {
    let (discipline, first) = (rules.discipline(), NextBall::first_of(1, rules));
    let pin = |pin: &crate::Pin| Pin {
        number: pin.number.into(),
        row: pin.row.into(),
        column: pin.column.into(),
        value: pin.value.into(),
    };
    let has_fill_balls = |frame| frame == FRAMES && discipline.has_bonus_balls();
    let boxes = |frame| if has_fill_balls(frame) { MAX_FRAME_BALLS } else { discipline.balls_per_frame() };
    Layout {
        pins: discipline.rack().iter().map(pin).collect(),
        boxes: (1..=FRAMES).map(boxes).map(i32::from).collect(),
        counts: (1..first.pins_standing()).filter(|&pins| first.can_count(pins)).map(i32::from).collect(),
        foul_penalty: discipline.foul_penalty().into(),
        allows_no_tap: rules.with_no_tap(9).is_ok(),
    }
}
