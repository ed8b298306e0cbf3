//! The lanes and the desk in this process, on a clock that stands until it is set.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering::Relaxed},
};

use boliche_journal::{Storage, Time};
use boliche_proto::{
    desk::v1::desk_service_client::DeskServiceClient,
    lane::v1::{
        lane_control_service_client::LaneControlServiceClient, lane_session_service_client::LaneSessionServiceClient,
    },
};
use boliche_runtime::Channel;
use jiff::{Timestamp, tz::TimeZone};

use super::Data;

pub(crate) struct Clocked {
    pub(crate) storage: Storage,
    micros: Arc<AtomicI64>,
    lanes: Channel,
    desk: Channel,
}

impl Clocked {
    pub(crate) async fn start(data: &Data, lanes: u16, zone: &str, now: Timestamp) -> Self {
        let micros = Arc::new(AtomicI64::new(now.as_microsecond()));
        let clock = micros.clone();
        let storage = Storage::new(data.database()).with_clock(move || Time(clock.load(Relaxed)));
        let scoring = Channel::local("scoring", boliche_scoring::app());
        let lanes = Channel::local("lanes", boliche_lane_session::app(&storage, scoring, lanes).await.unwrap());
        let desk = boliche_desk::app(&storage, lanes.clone(), None, TimeZone::get(zone).unwrap()).await.unwrap();
        Self { storage, micros, lanes, desk: Channel::local("desk", desk) }
    }

    pub(crate) fn set(&self, now: Timestamp) {
        self.micros.store(now.as_microsecond(), Relaxed);
    }

    pub(crate) fn pass_minutes(&self, minutes: i64) {
        self.micros.fetch_add(minutes * 60_000_000, Relaxed);
    }

    pub(crate) fn lanes(&self) -> LaneSessionServiceClient<Channel> {
        LaneSessionServiceClient::new(self.lanes.clone())
    }

    pub(crate) fn control(&self) -> LaneControlServiceClient<Channel> {
        LaneControlServiceClient::new(self.lanes.clone())
    }

    pub(crate) fn desk(&self) -> DeskServiceClient<Channel> {
        DeskServiceClient::new(self.desk.clone())
    }
}
