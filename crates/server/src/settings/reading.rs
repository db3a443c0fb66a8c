//! Reads the settings from the command line and the environment, and says what is wrong with them.

use std::env;

use clap::error::{ContextKind, ContextValue};
use clap::{Arg, CommandFactory, FromArgMatches};

use super::Settings;

impl Settings {
    /// Ends the program if they are wrong, or if they only ask for help.
    pub fn read() -> Self {
        let command = Self::command().mut_args(|flag| {
            let name = variable(&flag);
            flag.env(name).hide_env_values(true)
        });
        let settings = command.try_get_matches().and_then(|matches| Self::from_arg_matches(&matches));
        settings.unwrap_or_else(|error| without_secrets(with_variable(error)).exit())
    }
}

/// `NOUGHTS_MAX_ROOMS` for `--max-rooms`. Hosting platforms give the port as `PORT`.
fn variable(flag: &Arg) -> String {
    let name = format!("NOUGHTS_{}", flag.get_id().as_str().to_ascii_uppercase());
    if name == "NOUGHTS_PORT" && env::var_os(&name).is_none() { "PORT".into() } else { name }
}

/// An error names a flag, which would puzzle someone who typed none.
fn with_variable(mut error: clap::Error) -> clap::Error {
    let named = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let long = named.split(' ').next().and_then(|flag| flag.strip_prefix("--"));
    let command = Settings::command();
    let flag = command.get_arguments().find(|flag| long.is_some() && flag.get_long() == long);
    if let Some(name) = flag.map(variable).filter(|name| env::var_os(name).is_some()) {
        error.insert(ContextKind::InvalidArg, ContextValue::String(format!("{named}' or '{name}")));
    }
    error
}

/// An error repeats what was typed, and a database's address in the wrong place may hold a password.
fn without_secrets(mut error: clap::Error) -> clap::Error {
    for kind in [ContextKind::InvalidValue, ContextKind::InvalidArg, ContextKind::InvalidSubcommand] {
        if error.get(kind).is_some_and(|typed| may_hold_password(&typed.to_string())) {
            error.insert(kind, ContextValue::String("(not shown, as it may hold a password)".into()));
            let tip = "a database is given as one address, in NOUGHTS_DATABASE: postgres://user@host/name";
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
        }
    }
    error
}

/// As `user:password@host` or `password=…` do.
fn may_hold_password(typed: &str) -> bool {
    typed.contains('=') || typed.contains('@') && typed.contains(':')
}
