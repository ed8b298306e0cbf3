//! Boliche's gRPC API: messages, clients and servers.
//!
//! ```no_run
//! use boliche_proto::scoring::v1::{ScoreFramesRequest, scoring_service_client::ScoringServiceClient};
//!
//! # async fn call() -> Result<(), Box<dyn std::error::Error>> {
//! let mut scoring = ScoringServiceClient::connect("http://localhost:8080").await?;
//! let request = ScoreFramesRequest { rolls: vec![10, 8, 1], ..Default::default() };
//! let scorecard = scoring.score_frames(request).await?.into_inner().scorecard.unwrap_or_default();
//! assert_eq!(scorecard.total, 28);
//! # Ok(())
//! # }
//! ```
//!
//! Later releases add fields, so end every message literal with `..Default::default()`.

/// The API's encoded `FileDescriptorSet`, with imports and comments.
pub const FILE_DESCRIPTOR_SET: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/api.binpb"));

macro_rules! v1 {
    ($package:literal) => {
        #[doc = concat!("The package `", $package, ".v1`.")]
        #[allow(missing_docs, clippy::large_enum_variant)]
        pub mod v1 {
            include!(concat!(env!("OUT_DIR"), "/", $package, ".v1.rs"));
        }
    };
}

/// Who may call a method.
pub mod access {
    v1!("boliche.access");
}

/// Scores for games.
pub mod scoring {
    v1!("boliche.scoring");
}

/// Parties on lanes.
pub mod lane {
    v1!("boliche.lane");

    #[doc(hidden)]
    pub mod events {
        v1!("boliche.lane.events");
    }
}

/// The board game.
pub mod boardgame {
    v1!("boliche.boardgame");

    #[doc(hidden)]
    pub mod events {
        v1!("boliche.boardgame.events");
    }
}

/// The front desk.
pub mod desk {
    v1!("boliche.desk");

    #[doc(hidden)]
    pub mod events {
        v1!("boliche.desk.events");
    }
}

/// Leagues.
pub mod league {
    v1!("boliche.league");

    #[doc(hidden)]
    pub mod events {
        v1!("boliche.league.events");
    }
}

/// The people who come back.
pub mod bowler {
    v1!("boliche.bowler");

    #[doc(hidden)]
    pub mod events {
        v1!("boliche.bowler.events");
    }
}

/// Erasing a person.
pub mod erasure {
    v1!("boliche.erasure");
}

/// The whole venue.
pub mod venue {
    v1!("boliche.venue");
}
