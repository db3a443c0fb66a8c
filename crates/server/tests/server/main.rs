//! The stores and the real program, on loopback.

mod browser;
mod cluster;
mod copies;
mod copy_guards;
mod database;
mod friends;
mod http;
mod limits;
mod menu;
mod peer;
mod postgres_faults;
mod program;
mod proxy;
mod released;
mod rooms;
mod several;
mod sqlite_faults;
mod store;
mod sweeps;
mod tls;
