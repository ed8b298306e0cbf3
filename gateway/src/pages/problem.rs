//! The page that stands in for one that cannot be shown.

use askama::Template;
use axum::{
    extract::Request,
    middleware::Next,
    response::{IntoResponse, Response},
};
use http::StatusCode;
use tonic::{Code, Status};

use super::visit::{Visit, render};

#[derive(Clone, Debug)]
pub(super) enum Problem {
    NotFound,
    Unavailable,
    SignIn,
    /// A guest's session or table has closed.
    Ended,
    /// What is stored of a session or table cannot be read.
    Damaged,
    BadRequest(String),
    Failed(String),
}

impl Problem {
    /// For a screen that is open to all while its game lasts, where a refusal means that the game has closed.
    pub(super) fn of_live_screen(status: Status) -> Self {
        match status.into() {
            Self::SignIn => Self::Ended,
            other => other,
        }
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            Self::SignIn => StatusCode::FORBIDDEN,
            Self::Ended => StatusCode::GONE,
            Self::BadRequest(_) => StatusCode::BAD_REQUEST,
            Self::Damaged | Self::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl From<Status> for Problem {
    fn from(status: Status) -> Self {
        match status.code() {
            Code::NotFound => Self::NotFound,
            Code::Unavailable | Code::DeadlineExceeded | Code::ResourceExhausted => Self::Unavailable,
            Code::Unauthenticated | Code::PermissionDenied => Self::SignIn,
            Code::InvalidArgument | Code::FailedPrecondition => Self::BadRequest(status.message().to_owned()),
            Code::DataLoss => Self::Damaged,
            _ => Self::Failed(status.message().to_owned()),
        }
    }
}

/// Leaves the wording to [`explain`], which knows the visitor's language.
impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let mut response = self.status().into_response();
        response.extensions_mut().insert(self);
        response
    }
}

#[derive(Template)]
#[template(path = "problem.html")]
struct ProblemPage {
    visit: Visit,
    problem: Problem,
}

pub(super) async fn explain(visit: Visit, request: Request, next: Next) -> Response {
    let mut response = next.run(request).await;
    let problem = match response.extensions_mut().remove::<Problem>() {
        Some(problem) => problem,
        // An address that axum could not read, such as /lanes/seven.
        None if response.status() == StatusCode::BAD_REQUEST => Problem::NotFound,
        None => return response,
    };
    (problem.status(), render(&ProblemPage { visit, problem })).into_response()
}
