//! Reaching PostgreSQL, by the URLs that its own tools take.

use std::{
    io,
    sync::atomic::{AtomicUsize, Ordering},
    time::Duration,
};

use sqlx::{ConnectOptions, Executor, PgConnection, postgres::PgConnectOptions};

use super::connection::{SILENCE_TIMEOUT, unless_silent};
use crate::error::Error;

/// For each of several hosts, so that a dead one leaves a call time for the next.
const FAILOVER_TIMEOUT: Duration = Duration::from_secs(3);

/// The timeouts free the locks of a replica that is paused or cut off. A commit must be flushed, whatever the default.
const SETTINGS: &str = "SET statement_timeout = '5s'; SET idle_in_transaction_session_timeout = '5s';
    SET client_min_messages = warning;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

const URL_FORM: &str = "write it as postgres://user:password@host:5432,other-host:5432/database";

/// The servers that a URL names.
pub(super) struct Hosts {
    all: Vec<PgConnectOptions>,
    last_good: AtomicUsize,
}

impl Hosts {
    /// The error never repeats the URL, which may hold a password.
    pub(super) fn parse(url: &str) -> Result<Self, String> {
        let rest = url.strip_prefix("postgres://").or(url.strip_prefix("postgresql://"));
        let rest = rest.ok_or("it must begin with postgres://")?;
        let (authority, tail) = rest.split_at(rest.find(['/', '?']).unwrap_or(rest.len()));
        let (user, hosts) = authority.split_at(authority.rfind('@').map_or(0, |at| at + 1));
        let parse = |host: &str| {
            // sqlx takes a user or a port only beside a host. `?host=` overrides this one.
            let needs_host = host.starts_with(':') || (host.is_empty() && !user.is_empty());
            let url = format!("postgres://{user}{}{host}{tail}", if needs_host { "localhost" } else { "" });
            match url.parse::<PgConnectOptions>() {
                Ok(options) if options.get_host().contains(',') => Err(format!("host= takes one host; {URL_FORM}")),
                // PgBouncer refuses this setting, and no float is stored.
                Ok(options) => Ok(options.extra_float_digits(None)),
                Err(error) => Err(format!("{error}; {URL_FORM}")),
            }
        };
        Ok(Self { all: hosts.split(',').map(parse).collect::<Result<_, _>>()?, last_good: AtomicUsize::new(0) })
    }

    /// The host that was last connected to.
    pub(super) fn current(&self) -> Option<&PgConnectOptions> {
        self.all.get(self.last_good.load(Ordering::Relaxed))
    }

    /// Of several hosts, takes the first that can be written, beginning with the one that last could.
    pub(super) async fn connect(&self) -> sqlx::Result<PgConnection> {
        let (count, mut failure) = (self.all.len(), io::Error::other("every host is a standby").into());
        let hosts = self.all.iter().enumerate().cycle().skip(self.last_good.load(Ordering::Relaxed)).take(count);
        for (index, options) in hosts {
            let attempt = async {
                let mut connection = options.connect().await?;
                connection.execute(SETTINGS).await?;
                let ask = sqlx::query_scalar("SELECT pg_is_in_recovery()");
                let is_standby = count > 1 && ask.fetch_one(&mut connection).await?;
                Ok((!is_standby).then_some(connection))
            };
            match unless_silent(if count > 1 { FAILOVER_TIMEOUT } else { SILENCE_TIMEOUT }, attempt).await {
                Ok(Some(connection)) => {
                    self.last_good.store(index, Ordering::Relaxed);
                    return Ok(connection);
                }
                Ok(None) => {}
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }
}

/// Whether waiting may help, as it does not with a wrong password, name, right or certificate.
pub(super) fn may_pass(error: &Error) -> bool {
    let Error::Database(error) = error else { return false };
    match &*error.0 {
        // Classes of SQLSTATE: connection, read-only, deadlock, resources, locks, shutdown and timeout, and I/O.
        sqlx::Error::Database(error) => error
            .code()
            .is_some_and(|code| matches!(code.get(..2), Some("08" | "25" | "40" | "53" | "55" | "57" | "58"))),
        sqlx::Error::Io(error) => error.kind() != io::ErrorKind::InvalidData,
        _ => false,
    }
}

/// What to do about an error whose own text does not say.
pub(super) fn advice(cause: &str) -> &'static str {
    if cause.contains("UnsupportedCertVersion") {
        "; its certificate is X.509 version 1, so give it one of version 3 (openssl's -addext or -extfile makes those), \
         or on a private network add ?sslmode=disable to the URL"
    } else if cause.contains("unsupported startup parameter") {
        "; PgBouncer does not pass that on, so take it out of the URL, and set it with ALTER ROLE instead"
    } else if cause.contains("prepared statement") {
        "; a pooler in front of it must be in session mode"
    } else {
        ""
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hosts(url: &str) -> Vec<String> {
        let show = |host: &PgConnectOptions| {
            let place = host.get_socket().map_or(host.get_host().to_owned(), |socket| socket.display().to_string());
            format!("{}@{place}:{}/{}", host.get_username(), host.get_port(), host.get_database().unwrap())
        };
        Hosts::parse(url).unwrap().all.iter().map(show).collect()
    }

    #[test]
    fn urls_are_read_as_postgres_reads_them() {
        assert_eq!(hosts("postgresql://u:a,b@one:1,[::1]:2/db?sslmode=disable"), ["u@one:1/db", "u@[::1]:2/db"]);
        assert_eq!(hosts("postgres://u@/db?host=/run/pg&port=7"), ["u@/run/pg:7/db"]);
        assert_eq!(hosts("postgres://u@:7/db?host=far"), ["u@far:7/db"]);
        assert_eq!(hosts("postgres:///db?host=/run/pg&user=u&port=7"), ["u@/run/pg:7/db"]);
    }

    #[test]
    fn a_bad_url_is_explained_without_its_password() {
        for url in ["mysql://u:hunter2@a/db", "postgres://u:hunter2@a:x/db", "postgres://u:hunter2@/db?host=a,b"] {
            let error = Hosts::parse(url).err().unwrap();
            assert!(error.contains("postgres://") && !error.contains("hunter2"), "{error}");
        }
    }
}
