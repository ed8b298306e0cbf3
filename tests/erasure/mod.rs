//! Erasing a person.

mod everywhere;
mod faults;
mod input;
mod namesakes;
mod page;
mod replicas;
mod venue;

use std::{fs, path::Path};

use boliche_proto::erasure::v1::{ErasePersonRequest, Record, erasure_service_client::ErasureServiceClient};
use tonic::Status;

use crate::support::Server;

pub(crate) fn named(name: &str) -> ErasePersonRequest {
    ErasePersonRequest { name: name.into(), ..Default::default() }
}

/// The records of every page.
pub(crate) async fn erase(server: &Server, mut request: ErasePersonRequest) -> Result<Vec<Record>, Status> {
    let (mut client, mut records) = (ErasureServiceClient::new(server.channel()), Vec::new());
    loop {
        let page = client.erase_person(request.clone()).await?.into_inner();
        records.extend(page.records);
        if page.next_page_token.is_empty() {
            return Ok(records);
        }
        request.page_token = page.next_page_token;
    }
}

async fn preview(server: &Server, request: ErasePersonRequest) -> Vec<Record> {
    erase(server, ErasePersonRequest { preview: true, ..request }).await.unwrap()
}

/// Whether some bytes have any of these texts, which are in lower case, in any case.
fn has_any(bytes: &[u8], texts: &[&str]) -> bool {
    let lower = String::from_utf8_lossy(bytes).to_lowercase();
    texts.iter().any(|text| lower.contains(text))
}

/// The names of the files in a folder that have any of these texts.
pub(crate) fn files_with(folder: &Path, texts: &[&str]) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let found = files.filter(|file| has_any(&fs::read(file.path()).unwrap(), texts));
    found.map(|file| file.file_name().into_string().unwrap()).collect()
}
