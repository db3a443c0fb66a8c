//! The stores and the real program, on loopback.

mod database;
mod http;
mod limits;
mod peer;
mod program;
mod rooms;
mod several;
mod store;
