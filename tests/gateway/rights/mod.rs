//! Every call and page, tried with every kind of caller.

mod table;

use std::{collections::BTreeSet, fs, path::Path};

use boliche_runtime::descriptors;
use futures_util::future::join_all;
use reqwest::{Client, RequestBuilder};
use serde_json::{Map, Value, json};

use self::table::{CALLS, PAGES, STAFF, Who};
use crate::support::{KeyFile, Server, http};

const TOKEN: &str = "a-token-for-this-test";

/// A venue with one of everything, and a key of each kind.
struct Scene {
    server: Server,
    client: Client,
    ids: Vec<(&'static str, String)>,
    keys: Vec<(Who, String)>,
    _file: KeyFile,
}

impl Scene {
    async fn new() -> Self {
        let file = KeyFile::new();
        let mut keys = Vec::from(
            [
                (Who::StaffKey, "bia --role staff"),
                (Who::Reader, "books --role reader"),
                (Who::Tablet, "tablet-1 --role tablet --lanes 1"),
                (Who::OtherTablet, "tablet-2 --role tablet --lanes 2-9"),
                (Who::Sensor, "sensor-1 --role sensor --lanes 1"),
                (Who::OtherSensor, "sensor-2 --role sensor --lanes 2-9"),
            ]
            .map(|(who, words)| (who, file.add(words))),
        );
        keys.extend([(Who::Token, TOKEN.into()), (Who::Stranger, String::new())]);
        let server = Server::start(&["--staff-token", TOKEN, "--keys", &file.path]);
        let ids = [("lane", "1"), ("logo", "logo.svg"), ("file", "jogadas.txt")].map(|(name, id)| (name, id.into()));
        let mut scene = Self { server, client: http(), ids: ids.into(), keys, _file: file };
        scene.ids.push(("none", uuid::Uuid::new_v4().to_string()));
        scene.fill().await;
        scene.ids.push(("now", jiff::Timestamp::now().to_string()));
        scene
    }

    async fn fill(&mut self) {
        let party = json!({"lane": 1, "players": [{"name": "Ana"}], "rolls": [3]});
        let closed = self.make("closed", "LaneSessionService/OpenSession", party.clone(), "/session/id").await;
        self.ask("LaneSessionService/CloseSession", json!({"sessionId": closed}), "/session/id").await;
        let session = self.make("session", "LaneSessionService/OpenSession", party, "/session/id").await;
        self.make("player", "LaneSessionService/GetLane", json!({"lane": 1}), "/session/players/0/id").await;
        let players = json!({"players": [{"name": "A"}, {"name": "B"}]});
        let table = self.make("table", "BoardGameService/CreateTable", players, "/table/id").await;
        let bowler = self.make("bowler", "BowlerService/CreateBowler", json!({"name": "Ana"}), "/bowler/id").await;
        let season = json!({"season": {"name": "Mondays"}});
        self.make("league", "LeagueService/CreateLeague", season.clone(), "/league/id").await;
        let published = self.make("published", "LeagueService/CreateLeague", season, "/league/id").await;
        self.ask("LeagueService/UpdateLeague", json!({"leagueId": published, "published": true}), "").await;

        for (who, subject) in
            [(Who::Guest, json!({"sessionId": session})), (Who::TableGuest, json!({"tableId": table}))]
        {
            self.keys.push((who, self.ask("VenueService/GetGuestKey", subject, "/guestKey").await));
        }
        for (who, panel, id) in [(Who::Viewer, "share", closed), (Who::Bowler, "bowler-link", bowler)] {
            let panel = self.page(&format!("/panels/{panel}/{id}")).bearer_auth(TOKEN).send().await.unwrap();
            let key = String::from_iter(panel.text().await.unwrap().split_once("?key=").unwrap().1.chars().take(32));
            self.keys.push((who, format!("{id}.{key}")));
        }
    }

    async fn make(&mut self, name: &'static str, method: &str, request: Value, pointer: &str) -> String {
        let id = self.ask(method, request, pointer).await;
        self.ids.push((name, id.clone()));
        id
    }

    async fn ask(&self, method: &str, request: Value, pointer: &str) -> String {
        let reply = self.call(method).json(&request).bearer_auth(TOKEN).send().await.unwrap();
        assert_eq!(reply.status(), 200, "{method}: {}", reply.text().await.unwrap());
        reply.json::<Value>().await.unwrap().pointer(pointer).unwrap().as_str().unwrap_or_default().to_owned()
    }

    fn call(&self, method: &str) -> RequestBuilder {
        let (service, method) = method.split_once('/').unwrap();
        let service = descriptors().services().find(|known| known.name() == service).unwrap();
        self.client.post(format!("{}/{}/{method}", self.server.url, service.full_name()))
    }

    fn page(&self, address: &str) -> RequestBuilder {
        let url = |path| format!("{}{}", self.server.url, self.with_ids(path));
        address.strip_prefix("POST").map_or_else(|| self.client.get(url(address)), |path| self.client.post(url(path)))
    }

    fn with_ids(&self, text: &str) -> String {
        self.ids.iter().fold(text.to_owned(), |text, (name, id)| text.replace(&format!("{{{name}}}"), id))
    }

    /// Each caller who is let through and should not be, or the other way round.
    async fn faults(&self, what: &str, allowed: &[Who], request: impl Fn(bool) -> RequestBuilder) -> Vec<String> {
        let try_as = async |(who, key): &(Who, String)| {
            let may = STAFF.contains(who) || allowed.contains(who);
            let status = request(may).bearer_auth(key).send().await.unwrap().status();
            let refused = [401, 403].contains(&status.as_u16());
            (refused == may || status.is_server_error()).then(|| format!("{what}: {who:?} gets {status}"))
        };
        join_all(self.keys.iter().map(try_as)).await.into_iter().flatten().collect()
    }

    async fn call_faults(&self, service: &str, method: &str, allowed: &[Who], fields: &str) -> Vec<String> {
        let mut all = descriptors().services().filter(|known| known.name() == service);
        let input = all.next().unwrap().methods().find(|known| known.name() == method).unwrap().input();
        let has = |field: &str| input.get_field_by_json_name(field).is_some();
        let mut request = Map::new();
        for name in ["session", "table", "league", "bowler"].into_iter().filter(|name| has(&format!("{name}Id"))) {
            request.insert(format!("{name}Id"), self.with_ids(&format!("{{{name}}}")).into());
        }
        request.extend(serde_json::from_str::<Map<_, _>>(&self.with_ids(&format!("{{{fields}}}"))).unwrap());
        let request = |may| {
            let mut request = request.clone();
            // So that those who may change the scene leave it as it is.
            if may && has("expectedRevision") {
                request.insert("expectedRevision".into(), 9999.into());
            }
            self.call(&format!("{service}/{method}")).json(&request)
        };
        self.faults(&format!("{service}/{method} {fields}"), allowed, request).await
    }
}

#[tokio::test]
async fn each_kind_of_caller_may_do_what_the_table_says_and_no_more() {
    let (scene, mut faults) = (Scene::new().await, Vec::new());
    for &(addresses, allowed) in PAGES {
        for address in addresses.split(' ') {
            faults.extend(scene.faults(address, allowed, |_| scene.page(address)).await);
        }
    }
    for &(service, methods, allowed, fields) in CALLS {
        for method in methods.split(' ') {
            faults.extend(scene.call_faults(service, method, allowed, fields).await);
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_table_lists_every_call() {
    let listed =
        CALLS.iter().flat_map(|(service, methods, ..)| methods.split(' ').map(move |it| format!("{service}/{it}")));
    let served = descriptors().services().filter(|service| service.full_name().starts_with("boliche."));
    let served =
        served.flat_map(|it| Vec::from_iter(it.methods().map(|method| format!("{}/{}", it.name(), method.name()))));
    assert_same(listed.collect(), served.collect());
}

/// A router cannot be asked for its routes, so they are read from the source.
#[test]
fn the_table_lists_every_page() {
    let shape = |address: &str| {
        let parts = address.trim_start_matches("POST").split('?').next().unwrap().split('/');
        Vec::from_iter(parts.map(|part| if part.starts_with('{') { "{}" } else { part })).join("/")
    };
    let listed = PAGES.iter().flat_map(|(addresses, _)| addresses.split(' ')).chain(["/{service}/{method}"]);
    let source = source_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../gateway/src"));
    let routed = source.split(".route(").skip(1).map(|rest| rest.split('"').nth(1).unwrap());
    assert_same(listed.map(shape).collect(), routed.map(shape).collect());
}

fn source_in(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_in(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

fn assert_same(listed: BTreeSet<String>, served: BTreeSet<String>) {
    let odd = Vec::from_iter(listed.symmetric_difference(&served));
    assert!(odd.is_empty(), "in the table or in the venue, but not in both: {odd:?}");
}
