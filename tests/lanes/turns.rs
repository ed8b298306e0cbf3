//! Order, the wrong turn, substitutes and options, as a guest with a key uses them.

use boliche_proto::{
    lane::v1::*,
    venue::v1::{GetGuestKeyRequest, get_guest_key_request::Subject},
};
use tonic::Code;

use crate::support::{Party, Server, control, players, refused, rolls_of, with_token};

#[tokio::test]
async fn every_change_is_in_the_history_and_outlasts_a_restart() {
    let mut server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana", "Bob"], &[]).await;
    let [ana, bob] = [0, 1].map(|index| party.player_id(index));
    control!(server, party, reorder_players, ReorderPlayersRequest { player_ids: vec![bob.clone(), ana.clone()] })
        .unwrap();
    control!(server, party, put_player_up, PutPlayerUpRequest { player_id: ana.clone() }).unwrap();
    party.bowl(&[9, 1]).await;
    let step = party.session.next_undo.clone().unwrap();
    assert_eq!((step.kind(), &*step.name, step.frame, &*step.mark), (ChangeKind::RollRecorded, "Ana", 1, "/"));

    for _ in 0..2 {
        control!(
            server,
            party,
            hand_over_frame,
            HandOverFrameRequest { player_id: ana.clone(), to_player_id: bob.clone() }
        )
        .unwrap();
        assert_eq!(rolls_of(party.game()), [vec![vec![9, 1]], vec![]]);
        assert_eq!(party.session.next_undo.as_ref().unwrap().kind(), ChangeKind::FrameHandedOver);
        party.undo_roll(Default::default()).await.unwrap();
    }
    let cleo = NewPlayer { name: "Cleo".into(), bumpers: true, ..Default::default() };
    control!(server, party, substitute_player, SubstitutePlayerRequest { player_id: ana, substitute: Some(cleo) })
        .unwrap();
    assert_eq!(
        (party.board(), party.session.players[1].bumpers),
        (vec!["Bob  [_, _] -> 0 pontos", "Cleo [9, /] -> 0 pontos"], true)
    );

    assert_eq!(refused(control!(server, party, add_games, AddGamesRequest { games: 1 })).1, "NO_GAMES_BOUGHT");
    party.set_games_bought(SetGamesBoughtRequest { games_bought: 1, ..Default::default() }).await.unwrap();
    assert_eq!(refused(control!(server, party, add_games, AddGamesRequest { games: -1 })).0, Code::InvalidArgument);
    control!(server, party, add_games, AddGamesRequest { games: 1 }).unwrap();
    assert_eq!(party.session.games_bought, 2);

    party.bowl(&[0; 38]).await;
    assert_eq!(party.standings()[0].2, Title::Loser);
    control!(server, party, update_session_options, UpdateSessionOptionsRequest { no_last_place: Some(true) }).unwrap();
    assert_eq!(party.standings(), [(0, 2, Title::Unspecified), (10, 1, Title::Winner)]);

    server.restart();
    party.client = server.lanes();
    assert_eq!(party.read().await.unwrap(), party.session);
    let history = ListChangesRequest { session_id: party.id(), page_size: 500, ..Default::default() };
    let mut changes = server.lanes().list_changes(history).await.unwrap().into_inner().changes;
    changes.retain(|change| change.kind() != ChangeKind::RollRecorded && !change.players.is_empty());
    let told = |change: &Change| {
        format!("{:?} {}", change.kind(), String::from_iter(change.players.iter().map(|player| &*player.name)))
    };
    assert_eq!(
        Vec::from_iter(changes.iter().map(told)).join(", "),
        "Opened AnaBob, PlayersReordered BobAna, PlayerPutUp Ana, FrameHandedOver AnaBob, Undone BobAna, \
         FrameHandedOver AnaBob, Undone BobAna, PlayerSubstituted AnaCleo"
    );
}

#[tokio::test]
async fn a_tenth_frame_is_not_handed_to_a_first() {
    let server = Server::start(&[]);
    let mut party = Party::open(server.lanes(), 1, &["Ana"], &[10; 12]).await;
    party.add_player(AddPlayerRequest { player: players(&["Bob"]).pop(), ..Default::default() }).await.unwrap();
    let handed = control!(
        server,
        party,
        hand_over_frame,
        HandOverFrameRequest { player_id: party.player_id(0), to_player_id: party.player_id(1) }
    );
    assert_eq!(refused(handed), (Code::FailedPrecondition, "CANNOT_TAKE_FRAME".into()));
}

#[tokio::test]
async fn limited_guests_play_on_but_cannot_lift_their_limits_or_sell_themselves_more() {
    const TOKEN: &str = "a-token-for-this-test";
    let server = Server::start(&["--staff-token", TOKEN]);
    let open = OpenSessionRequest { lane: 1, players: players(&["Ana"]), limited_guests: true, ..Default::default() };
    let id = server.lanes().open_session(with_token(TOKEN, open)).await.unwrap().into_inner().session.unwrap().id;
    let subject = with_token(TOKEN, GetGuestKeyRequest { subject: Some(Subject::SessionId(id.clone())) });
    let key = server.venue().get_guest_key(subject).await.unwrap().into_inner().guest_key;

    let options =
        UpdateSessionOptionsRequest { session_id: id.clone(), no_last_place: Some(true), ..Default::default() };
    server.control().update_session_options(with_token(&key, options.clone())).await.unwrap();
    let lift = UpdateSessionOptionsRequest { limited_guests: Some(false), ..options };
    assert_eq!(refused(server.control().update_session_options(with_token(&key, lift.clone())).await).1, "STAFF_ONLY");
    let more = AddMinutesRequest { session_id: id.clone(), minutes: 15, ..Default::default() };
    assert_eq!(refused(server.control().add_minutes(with_token(&key, more)).await).1, "STAFF_ONLY");
    let add = AddPlayerRequest { session_id: id, player: players(&["Bob"]).pop(), ..Default::default() };
    assert_eq!(
        refused(server.lanes().add_player(with_token(&key, add.clone())).await),
        (Code::PermissionDenied, "GUEST_LIMITED".into())
    );
    server.control().update_session_options(with_token(TOKEN, lift)).await.unwrap();
    server.lanes().add_player(with_token(&key, add)).await.unwrap();
}
