//! The gRPC face of the desk. Each method reads its request, asks the rules, the records or the lanes, and shows the
//! answer.

mod bills;
mod board;
mod bookings;
mod chores;
mod erasure;
mod follow;
mod groups;
mod house;
mod reservations;
mod seating;
mod takings;
mod timeline;
mod waiting;
mod watch;

use std::sync::Arc;

use boliche_proto::desk::v1::{desk_service_server::DeskService, *};
use boliche_runtime::{Channel, ReplyStream, serve};
use tokio::{sync::Mutex, task::JoinSet};

use crate::{lanes::Lanes, records::Records};

const DAY_LOCKS: usize = 64;

/// The service, with what it does unasked.
pub(crate) struct Running {
    service: Arc<Service>,
    _background: JoinSet<()>,
}

/// The locks only spare this process's calls from racing each other. The databases decide every race.
struct Service {
    records: Records,
    lanes: Lanes,
    /// One is held while the lanes of a day are handed out.
    day_locks: Vec<Mutex<()>>,
    seating_lock: Mutex<()>,
    /// Tells the board's watches that the lanes or the takings have changed.
    stirred: tokio::sync::watch::Sender<()>,
}

impl Running {
    pub(crate) fn start(records: Records, lanes: Lanes, leagues: Option<Channel>) -> Self {
        let day_locks = std::iter::repeat_with(Mutex::default).take(DAY_LOCKS).collect();
        let service = Arc::new(Service {
            records,
            lanes,
            day_locks,
            seating_lock: Mutex::default(),
            stirred: Default::default(),
        });
        let mut background = JoinSet::new();
        background.spawn(service.clone().follow_feed());
        background.spawn(service.clone().do_chores());
        if let Some(leagues) = leagues {
            background.spawn(service.clone().follow_leagues(leagues));
        }
        Self { service, _background: background }
    }
}

serve! {
    impl DeskService for Running, by |running| running.service;

    type WatchBoardStream = ReplyStream<WatchBoardResponse>;
    type WatchNoticesStream = ReplyStream<WatchNoticesResponse>;

    with_caller {}
    without_caller {
        get_board(GetBoardRequest) -> GetBoardResponse;
        watch_board(WatchBoardRequest) -> Self::WatchBoardStream;
        get_notices(GetNoticesRequest) -> GetNoticesResponse;
        watch_notices(WatchNoticesRequest) -> Self::WatchNoticesStream;
        create_reservation(CreateReservationRequest) -> CreateReservationResponse;
        get_reservation(GetReservationRequest) -> GetReservationResponse;
        update_reservation(UpdateReservationRequest) -> UpdateReservationResponse;
        cancel_reservation(CancelReservationRequest) -> CancelReservationResponse;
        mark_no_show(MarkNoShowRequest) -> MarkNoShowResponse;
        seat_reservation(SeatReservationRequest) -> SeatReservationResponse;
        get_timeline(GetTimelineRequest) -> GetTimelineResponse;
        list_free_times(ListFreeTimesRequest) -> ListFreeTimesResponse;
        check_stay(CheckStayRequest) -> CheckStayResponse;
        join_waiting_list(JoinWaitingListRequest) -> JoinWaitingListResponse;
        leave_waiting_list(LeaveWaitingListRequest) -> LeaveWaitingListResponse;
        seat_waiting_party(SeatWaitingPartyRequest) -> SeatWaitingPartyResponse;
        open_group(OpenGroupRequest) -> OpenGroupResponse;
        get_group(GetGroupRequest) -> GetGroupResponse;
        get_bill(GetBillRequest) -> GetBillResponse;
        add_extra(AddExtraRequest) -> AddExtraResponse;
        remove_extra(RemoveExtraRequest) -> RemoveExtraResponse;
        set_discount(SetDiscountRequest) -> SetDiscountResponse;
        record_payment(RecordPaymentRequest) -> RecordPaymentResponse;
        record_refund(RecordRefundRequest) -> RecordRefundResponse;
        get_day_report(GetDayReportRequest) -> GetDayReportResponse;
        list_bills(ListBillsRequest) -> ListBillsResponse;
        get_prices(GetPricesRequest) -> GetPricesResponse;
        set_prices(SetPricesRequest) -> SetPricesResponse;
        get_settings(GetSettingsRequest) -> GetSettingsResponse;
        update_settings(UpdateSettingsRequest) -> UpdateSettingsResponse;
    }
}
