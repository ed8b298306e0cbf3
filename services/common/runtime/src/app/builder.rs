//! Puts an app together from the services that it hosts and those that it forwards to.

use std::{
    collections::HashMap,
    convert::Infallible,
    sync::{Arc, LazyLock},
};

use boliche_proto::access::v1::{Access, Role};
use futures_util::FutureExt;
use http::HeaderMap;
use prost_reflect::{MethodDescriptor, Value};
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tonic::{Status, codec::CompressionEncoding::Gzip, server::NamedService};
use tower::{Service, ServiceExt};

use super::{
    App, Guard, Handler, Parts, Route, Shape,
    health::{Health, Signals},
    shared::SharedWatches,
};
use crate::{Channel, Request, Response, descriptors, telemetry::MethodMetrics};

/// Ample for a symbol's name.
const MAX_REFLECTION_BYTES: usize = 4096;

/// An [`App`] in the making.
pub struct AppBuilder {
    name: &'static str,
    handlers: Vec<(&'static str, Handler)>,
    guard: Option<Guard>,
    own_health: Signals,
    forwarded_health: HashMap<&'static str, Signals>,
}

impl AppBuilder {
    pub(super) fn new(name: &'static str) -> Self {
        Self { name, handlers: Vec::new(), guard: None, own_health: Signals::new(), forwarded_health: HashMap::new() }
    }

    /// Serves a generated tonic server.
    pub fn host<S>(self, server: S) -> Self
    where
        S: NamedService + Service<Request, Response = Response, Error = Infallible> + Clone + Send + Sync + 'static,
        S::Future: Send,
    {
        self.host_lazily(move || server)
    }

    /// The server is made for its first call.
    fn host_lazily<S>(mut self, make: impl FnOnce() -> S + Send + 'static) -> Self
    where
        S: NamedService + Service<Request, Response = Response, Error = Infallible> + Clone + Send + Sync + 'static,
        S::Future: Send,
    {
        let server = LazyLock::new(make);
        self.handlers.push((S::NAME, Arc::new(move |request| S::clone(&server).oneshot(request).boxed())));
        self
    }

    /// Passes the calls of these services on over one channel, unread. The channel's health is reported under each name,
    /// and is part of the app's own only if both are in one process.
    pub fn forward(mut self, services: &[&'static str], channel: Channel) -> Self {
        if channel.is_local() {
            self.own_health.extend(channel.health());
        }
        self.forwarded_health.extend(services.iter().map(|&service| (service, channel.health())));
        let handler: Handler = Arc::new(move |request| channel.send(request));
        self.handlers.extend(services.iter().map(|&service| (service, handler.clone())));
        self
    }

    /// Makes the app healthy only while `signal` is true.
    pub fn healthy_when(mut self, signal: watch::Receiver<bool>) -> Self {
        self.own_health.push(signal);
        self
    }

    /// Makes the app one that anyone may reach. `guard` refuses or passes each call, given the access and the role
    /// that its method declares, and names its caller. It may give a token that is cancelled when the caller's key is
    /// revoked, which ends a stream. Those who watch the same thing share one watch.
    pub fn public(
        mut self,
        guard: impl Fn(Access, Role, &mut HeaderMap) -> Result<Option<CancellationToken>, Status> + Send + Sync + 'static,
    ) -> Self {
        self.guard = Some(Box::new(guard));
        self
    }

    /// Adds health and reflection.
    pub fn build(self) -> App {
        let stopping = CancellationToken::new();
        let mut signals: HashMap<_, _> =
            self.handlers.iter().map(|(name, _)| (*name, self.own_health.clone())).collect();
        signals.extend(self.forwarded_health.clone());
        signals.insert("", self.own_health.clone());
        let this = self.host(Health { signals, stopping: stopping.clone() }.server()).with_reflection();

        let mut routes = HashMap::new();
        for (name, handler) in &this.handlers {
            let Some(service) = descriptors().get_service_by_name(name) else { continue };
            for method in service.methods() {
                let is_watch = method.is_server_streaming() && !name.starts_with("grpc.");
                let route = Route {
                    handler: handler.clone(),
                    forwarded: this.forwarded_health.contains_key(name),
                    is_health: name.starts_with("grpc.health."),
                    access: access(&method),
                    role: declared(&method, "boliche.access.v1.role"),
                    shape: shape(&method),
                    input: method.input(),
                    metrics: Arc::new(MethodMetrics::new(this.name, format!("{name}/{}", method.name()), is_watch)),
                };
                routes.insert(format!("/{name}/{}", method.name()), route);
            }
        }
        App(Arc::new(Parts {
            routes,
            guard: this.guard,
            shared: SharedWatches::default(),
            health: this.own_health,
            stopping,
        }))
    }

    #[expect(clippy::expect_used, reason = "the descriptor sets are compiled in")]
    fn with_reflection(self) -> Self {
        let own = ["grpc.reflection.v1.ServerReflection", "grpc.reflection.v1alpha.ServerReflection"];
        let names = Vec::from_iter(self.handlers.iter().map(|(name, _)| *name).chain(own));
        let reflection = move || {
            let mut builder = tonic_reflection::server::Builder::configure().include_reflection_service(false);
            for set in descriptors::SETS {
                builder = builder.register_encoded_file_descriptor_set(set);
            }
            names.iter().fold(builder, |builder, &name| builder.with_service_name(name))
        };
        let (for_v1, for_v1alpha) = (reflection.clone(), reflection);
        let v1 = move || for_v1().build_v1().expect("valid descriptor sets");
        let v1alpha = move || for_v1alpha().build_v1alpha().expect("valid descriptor sets");
        // Each copies every descriptor, and most are never asked: those of the services within a whole venue, for one.
        self.host_lazily(move || v1().max_decoding_message_size(MAX_REFLECTION_BYTES).accept_compressed(Gzip))
            .host_lazily(move || v1alpha().max_decoding_message_size(MAX_REFLECTION_BYTES).accept_compressed(Gzip))
    }
}

fn access(method: &MethodDescriptor) -> Access {
    if method.full_name().starts_with("grpc.") { Access::Open } else { declared(method, "boliche.access.v1.access") }
}

fn declared<E: TryFrom<i32> + Default>(method: &MethodDescriptor, name: &str) -> E {
    option(method, name).and_then(|value| value.as_enum_number()?.try_into().ok()).unwrap_or_default()
}

fn shape(method: &MethodDescriptor) -> Shape {
    match (method.is_client_streaming(), method.is_server_streaming()) {
        (true, _) => Shape::Dialogue,
        (false, false) => Shape::Unary,
        _ if option(method, "boliche.access.v1.sends_states") == Some(Value::Bool(true)) => Shape::States,
        _ => Shape::Stream,
    }
}

fn option(method: &MethodDescriptor, name: &str) -> Option<Value> {
    Some(method.options().get_extension(&descriptors().get_extension_by_name(name)?).into_owned())
}
