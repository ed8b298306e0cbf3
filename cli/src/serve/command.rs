//! The command line of `boliche serve`, made from the list of services.

use boliche_runtime::Address;
use clap::{Arg, ArgMatches, Args as _, Command, FromArgMatches};

use super::args::{GatewayArgs, ServerArgs};
use crate::{
    client::TrustArgs,
    services::{self, Service},
    storage::StorageArgs,
    zone::ZoneArgs,
};

/// The port of the first service in the examples. The others follow it.
const EXAMPLE_PORT: usize = 8081;

pub(crate) struct Args(pub(super) ArgMatches);

impl clap::Args for Args {
    fn augment_args(command: Command) -> Command {
        let command = StorageArgs::augment_args(ServerArgs::augment_args(command));
        // The desk's flags bring the time zone, which the gateway reads too.
        GatewayArgs::augment_args(services::ALL.iter().fold(command, |command, service| (service.flags)(command)))
            .about("Run the whole venue in one process, or one of its services")
            .after_help("Example:\n  boliche serve --demo --lanes 12")
            .args_conflicts_with_subcommands(true)
            .subcommands(services::ALL.iter().map(one_service))
            .subcommand(gateway())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Args {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.clone_from(matches);
        Ok(())
    }
}

fn one_service(service: &Service) -> Command {
    let mut command = ServerArgs::augment_args(Command::new(service.name));
    if service.journal.is_some() {
        command = StorageArgs::augment_args(command);
    }
    let example = format!("{} --listen {}", service.name, example_address(service));
    calling((service.flags)(command), &example, service.calls, service.may_call)
        .about(format!("Run only the {} service", service.name))
}

fn gateway() -> Command {
    let command = calling(ServerArgs::augment_args(Command::new("gateway")), "gateway", &[], &services::ALL);
    GatewayArgs::augment_args(ZoneArgs::augment_args(command)).about("Run only the gateway")
}

/// Adds a flag for the address of each service that a server calls, and an example that begins with `example`.
fn calling(command: Command, example: &str, required: &[Service], optional: &[Service]) -> Command {
    let callees = Vec::from_iter(required.iter().chain(optional));
    let flag = |Service { name, .. }: &Service| {
        Arg::new(name)
            .long(name)
            .env(format!("BOLICHE_{}", name.to_uppercase().replace('-', "_")))
            .value_name("URL")
            .value_parser(clap::value_parser!(Address))
            .required(required.iter().any(|callee| callee.name == *name))
            .help(format!("The {name} service: a URL whose name may stand for several replicas, or URLs with commas"))
    };
    let addresses: String =
        callees.iter().map(|callee| format!(" \\\n    --{} http://{}", callee.name, example_address(callee))).collect();
    let command = command
        .args(callees.iter().copied().map(flag))
        .after_help(format!("Example:\n  boliche serve {example}{addresses}"));
    if callees.is_empty() { command } else { TrustArgs::augment_args(command) }
}

fn example_address(service: &Service) -> String {
    format!("127.0.0.1:{}", EXAMPLE_PORT + services::ALL.iter().take_while(|other| other.name != service.name).count())
}
