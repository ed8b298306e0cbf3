//! Proxies in front of the gateway, and between it and a service.

mod between;
mod front;
mod nginx;
mod origins;
mod relay;
