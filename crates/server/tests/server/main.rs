//! The stores and the real program, on loopback.

mod browser;
mod copies;
mod copy_guards;
mod database;
mod http;
mod limits;
mod peer;
mod program;
mod released;
mod rooms;
mod several;
mod store;
