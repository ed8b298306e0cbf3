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
use boliche_runtime::{Channel, ReplyStream};
use tokio::{sync::Mutex, task::JoinSet};
use tonic::{Request, Response, Status};

use crate::{lanes::Lanes, records::Records};

const DAY_LOCKS: usize = 64;

type Reply<T> = Result<T, Status>;

pub(crate) struct Service {
    desk: Arc<Desk>,
    _background: JoinSet<()>,
}

/// The locks only spare this process's calls from racing each other. The databases decide every race.
struct Desk {
    records: Records,
    lanes: Lanes,
    /// One is held while the lanes of a day are handed out.
    day_locks: Vec<Mutex<()>>,
    seating_lock: Mutex<()>,
    /// Tells the board's watches that the lanes or the takings have changed.
    stirred: tokio::sync::watch::Sender<()>,
}

impl Service {
    pub(crate) fn start(records: Records, lanes: Lanes, leagues: Option<Channel>) -> Self {
        let day_locks = std::iter::repeat_with(Mutex::default).take(DAY_LOCKS).collect();
        let desk =
            Arc::new(Desk { records, lanes, day_locks, seating_lock: Mutex::default(), stirred: Default::default() });
        let mut background = JoinSet::new();
        background.spawn(desk.clone().follow_feed());
        background.spawn(desk.clone().do_chores());
        if let Some(leagues) = leagues {
            background.spawn(desk.clone().follow_leagues(leagues));
        }
        Self { desk, _background: background }
    }
}

/// Hands each call to the method of `Desk` that has its name.
macro_rules! serve {
    ($($method:ident($request:ty) -> $response:ty;)*) => {
        #[tonic::async_trait]
        impl DeskService for Service {
            type WatchBoardStream = ReplyStream<WatchBoardResponse>;
            type WatchNoticesStream = ReplyStream<WatchNoticesResponse>;

            async fn watch_board(&self, _: Request<WatchBoardRequest>) -> Reply<Response<Self::WatchBoardStream>> {
                self.desk.clone().watch_board().await.map(Response::new)
            }

            async fn watch_notices(&self, _: Request<WatchNoticesRequest>) -> Reply<Response<Self::WatchNoticesStream>> {
                self.desk.clone().watch_notices().await.map(Response::new)
            }

            $(async fn $method(&self, request: Request<$request>) -> Reply<Response<$response>> {
                self.desk.$method(request.get_ref()).await.map(Response::new)
            })*
        }
    };
}

serve! {
    get_board(GetBoardRequest) -> GetBoardResponse;
    get_notices(GetNoticesRequest) -> GetNoticesResponse;
    create_reservation(CreateReservationRequest) -> CreateReservationResponse;
    get_reservation(GetReservationRequest) -> GetReservationResponse;
    move_reservation(MoveReservationRequest) -> MoveReservationResponse;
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
